# shellcheck shell=bash
# What the remote link's tests need: routers and a relay in network namespaces, and a reader of QR codes.

need_link_tools() {
  local missing=() packages
  PATH=$PATH:/usr/sbin
  have ip || missing+=(iproute2)
  have nft || missing+=(nftables)
  have turnserver || missing+=(coturn)
  have zbarimg || missing+=(zbar-tools)
  packages=${missing[*]:-}
  [ -n "$packages" ] || return 0
  if ! from_apt "${missing[@]}"; then
    say "Some tests of the remote link cannot run without Debian's $packages."
  elif [[ $packages = *coturn* && -d /run/systemd/system ]]; then
    # The package starts a server that is open to the network. The tests start their own.
    systemctl disable --now coturn
  fi
}
