# shellcheck shell=bash
# What the tests in Chromium, Firefox and WebKit need. Without it they say that they were skipped.

# A screen with a window manager, a sound card, WebKit, and Mesa for Firefox's and WebKit's WebGL2.
DESKTOP_PACKAGES=(xvfb matchbox-window-manager pulseaudio pulseaudio-utils webkit2gtk-driver libegl1 libgl1-mesa-dri)

has_packages() {
  [ "$(dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2>/dev/null | sort -u)" = installed ] &&
    dpkg-query --show "$@" >/dev/null 2>&1
}

need_engines() {
  need_firefox
  has_packages "${DESKTOP_PACKAGES[@]}" || from_apt "${DESKTOP_PACKAGES[@]}" ||
    say "The tests in three engines need Linux. On Debian: sudo apt-get install ${DESKTOP_PACKAGES[*]}"
  have Xvfb || return 0
  have chromedriver || from_apt chromium-driver || say "chromedriver is missing, so Chromium's flows cannot run."
  have geckodriver || from_conda firefox geckodriver || from_crates geckodriver --version 0.37.1 ||
    say "geckodriver is missing, so Firefox's flows cannot run."
}
