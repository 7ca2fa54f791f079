# With Go, Node and make present, every target does its own set-up.

VERSION ?= 0.1.0
PREFIX  ?= /usr/local
PORT    ?= 8080

# Debian keeps haproxy outside an ordinary user's PATH.
export PATH := $(PATH):/usr/sbin

GOLANGCI_VERSION := v2.15.0
GOLANGCI ?= .tools/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
NODE_MODULES := web/node_modules/.package-lock.json
RELEASE := haplab-$(VERSION)-$(shell go env GOOS)-$(shell go env GOARCH)

WASM_TEST := GOOS=js GOARCH=wasm go test -vet=off -exec="'$(CURDIR)/build/wasmrun'"
SHIPPED := $(shell grep '^-' wasm/goflags)

# The packages whose tests need no other program, and build nothing.
QUICK = $(filter-out %/haproxy/binary %/haproxy/route,$(shell go list ./internal/... ./tools/tsgen ./tools/site))

.NOTPARALLEL:
.PHONY: run build cli site generate check test lint lint-web test-go test-unit wasmrun test-wasm test-web test-package programs bench weigh package install uninstall clean

run: cli $(NODE_MODULES) ## Build the site without compression, and serve it
	go run ./tools/site -dev
	bin/haplab serve --port $(PORT)

build: cli site ## Leave bin/haplab, and the site in dist/

cli:
	go build -ldflags='-X main.version=$(VERSION)' -o bin/haplab ./tools/haplab

site: $(NODE_MODULES)
	go run ./tools/site -npm build/npm -version $(VERSION)

generate: ## Write the committed files that follow from the Go and templ sources
	go tool templ generate -path web/page
	go run ./tools/tsgen

check: lint-web test-unit ## The quick loop: no browser, no wasm, no HAProxy
	go vet ./...
	go test $(QUICK)

test: lint test-go test-unit test-wasm test-web test-package ## Run every linter and test

lint: $(GOLANGCI) lint-web
	$(GOLANGCI) run --build-tags packaging
	GOOS=js GOARCH=wasm $(GOLANGCI) run ./wasm/... ./internal/host/bridge/... ./internal/host/browser/...
	go tool templ generate -check -path web/page

lint-web: $(NODE_MODULES)
	cd web && npx biome ci --colors=off && npx tsc

test-go: programs
	go test ./...

# Node 20 cannot run TypeScript, so each test is bundled with what it imports.
test-unit: $(NODE_MODULES)
	rm -rf build/unit
	go tool esbuild web/test/unit/*.test.js --bundle --platform=node --format=esm --sourcemap=inline --log-level=warning \
		--outdir=build/unit --out-extension:.js=.mjs
	node --test --enable-source-maps build/unit/*.mjs

wasmrun:
	go build -o build/wasmrun ./tools/wasmrun

test-wasm: wasmrun
	$(WASM_TEST) $(SHIPPED) ./internal/engine
	$(WASM_TEST) $(SHIPPED) -run Conformance ./tools/haplab
	$(WASM_TEST) $(SHIPPED) -run 'Recursion|Deep|Cyclic' ./internal/template

test-web: cli $(NODE_MODULES) programs
	go run ./tools/site -plain -npm build/npm -version $(VERSION)
	cd web && npm test

# Packaging compresses the site, and so holds it to its budgets.
test-package: package
	go test -count=1 -tags packaging ./tools/packaging

programs:
	@tools/need-programs.sh chromium-headless-shell firefox-esr haproxy mkdocs-material

bench: build wasmrun programs ## Measure natively, as wasm under Node, and in Chromium
	go test -run '^$$' -bench . -benchmem -count 5 ./internal/engine ./internal/engine/workload ./internal/cluster/complete ./internal/haproxy/check
	$(WASM_TEST) $(SHIPPED) -run '^$$' -bench . -count 5 ./internal/engine ./internal/haproxy/route
	$(WASM_TEST) -run '^$$' -bench . -count 5 ./internal/engine/workload
	cd web && npm run bench

weigh: ## Print what each package adds to engine.wasm
	go run ./tools/weigh ./wasm/engine

package: build ## Leave an archive and an npm tarball in build/package/
	rm -rf build/package
	$(call lay-out,build/package/$(RELEASE))
	tar -C build/package -czf build/package/$(RELEASE).tar.gz $(RELEASE)
	rm -r build/package/$(RELEASE)
	cd build/npm && npm pack --silent --pack-destination ../package

install: build ## Install below PREFIX
	$(call lay-out,$(DESTDIR)$(PREFIX))

uninstall:
	rm -rf "$(DESTDIR)$(PREFIX)/bin/haplab" "$(DESTDIR)$(PREFIX)/share/haplab"

clean:
	rm -rf bin dist build

# `haplab serve` looks for the site at ../share/haplab/site from the program.
define lay-out
rm -rf "$(1)/share/haplab"
mkdir -p "$(1)/bin" "$(1)/share/haplab"
install -m 755 bin/haplab "$(1)/bin/haplab"
cp -R dist "$(1)/share/haplab/site"
cp -R schemas examples docs README.md dist/notices.txt "$(1)/share/haplab/"
endef

# A link means that the packages are managed elsewhere, and npm ci would empty its target.
$(NODE_MODULES): web/package-lock.json
	@[ -L web/node_modules ] || (cd web && npm ci --prefer-offline --no-audit --no-fund)

.tools/golangci-lint-%/golangci-lint:
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*
