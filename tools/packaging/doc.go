// Package packaging tests what `make package` and `make install` give to a user. The tests need the
// packages to be built, so they run under the build tag "packaging": use `make test-package`.
package packaging
