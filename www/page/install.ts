// Installing the page as an app.

interface InstallPrompt extends Event {
  prompt(): Promise<unknown>;
}

/** Shows `button` whenever the browser is willing to install the app. */
export function offerInstalling(button: HTMLElement): void {
  window.addEventListener("beforeinstallprompt", (event) => {
    // The browser's own banner would cover the touch controls.
    event.preventDefault();
    button.hidden = false;
    button.onclick = () => {
      button.hidden = true;
      void (event as InstallPrompt).prompt();
    };
  });
}
