#!/bin/sh
# Installs the real loaders: Debian's into the system, and npm's beside this file.
set -e
cd "$(dirname "$0")"
packages="aapt default-jdk-headless gettext golang-go php-cli php-mbstring php-illuminate-translation
  php-symfony-translation python3-docutils ruby ruby-i18n"
command -v npm >/dev/null || packages="$packages npm"
command -v javac >/dev/null && packages=$(echo $packages | sed 's/default-jdk-headless//')
if ! dpkg --status $packages >/dev/null 2>&1; then
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo apt-get update --quiet
  $sudo apt-get install --yes --quiet --no-install-recommends $packages
fi
npm install --silent --no-package-lock
