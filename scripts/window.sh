# shellcheck shell=bash
# What `gloom play` and its tests need of the system. It uses the functions of tools.sh.

is_linux() { [ "$(uname -s)" = Linux ]; }

has_libraries() {
  local known library
  known=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null) || return 0
  for library in "$@"; do
    case $known in
      *"$library"*) ;;
      *) return 1 ;;
    esac
  done
}

# These must be the system's own, so someone at a terminal who is not root is asked for a password.
from_system() {
  if [ "$(id -u)" = 0 ]; then
    from_apt "$@"
  else
    have apt-get && have sudo && [ -t 0 ] || return
    say "Installing $* with sudo apt-get"
    sudo apt-get update -qq && sudo apt-get install --no-install-recommends "$@"
  fi
}

has_window_headers() { have pkg-config && pkg-config --exists alsa libudev; }

need_window_headers() {
  is_linux || return 0
  has_window_headers || { from_system pkg-config libasound2-dev libudev-dev && has_window_headers; } ||
    die "The window needs ALSA's and udev's headers. Install them with one of
  sudo apt-get install pkg-config libasound2-dev libudev-dev
  sudo dnf install pkgconf alsa-lib-devel systemd-devel
  sudo pacman -S pkgconf alsa-lib"
}

has_x11_libraries() { has_libraries libX11-xcb.so.1 libXcursor.so.1 libXi.so.6 libxkbcommon-x11.so.0; }

# The window loads these when it opens.
need_x11_libraries() {
  has_x11_libraries || from_system libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 ||
    die "Under X11 the window needs libX11-xcb, libXcursor, libXi and libxkbcommon-x11. Install your system's packages of them."
}

need_window() {
  need_window_headers
  if is_linux && [ -n "${DISPLAY:-}" ] && [ -z "${WAYLAND_DISPLAY:-}" ]; then need_x11_libraries; fi
}

need_window_tests() {
  need_window_headers
  is_linux || return 0
  need_x11_libraries
  { have Xvfb && have xdotool && has_libraries libGL.so.1 libGLX_mesa.so.0; } ||
    from_system xvfb xdotool libgl1 libglx-mesa0 libgl1-mesa-dri ||
    say "Xvfb, xdotool or Mesa is missing, so the tests of the window cannot run."
}
