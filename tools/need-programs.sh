#!/bin/sh
# Makes sure that the programs which the tests drive are present. Each argument is a Debian package.
# It installs the missing ones where it may, and otherwise names the command to run.
set -eu

have() { command -v "$1" >/dev/null 2>&1; }

present() {
	case $1 in
	chromium-headless-shell) [ -n "${CHROMIUM:-}" ] || have "$1" || have chromium || have chromium-browser || have google-chrome ;;
	haproxy) have haproxy || [ -x /usr/sbin/haproxy ] ;;
	firefox-esr) [ -n "${FIREFOX:-}" ] || have firefox-esr || have firefox ;;
	mkdocs-material) have mkdocs && { ! have dpkg || dpkg -s mkdocs-material >/dev/null 2>&1 || python3 -c 'import material' 2>/dev/null; } ;;
	*) have "$1" ;;
	esac
}

missing=
for package; do
	present "$package" || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

if ! have apt-get; then
	echo "The tests need these programs on PATH:$missing. Install them with your package manager." >&2
	exit 1
elif [ "$(id -u)" = 0 ]; then
	as_root=
elif have sudo && sudo -n true 2>/dev/null; then
	as_root="sudo -n"
else
	echo "The tests need more programs. Run: sudo apt-get install$missing" >&2
	exit 1
fi
echo "Installing$missing"
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
