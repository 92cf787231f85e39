# Everything but lint and bench-peers needs only Go and make.

LINTER_VERSION := v2.15.0
LINTER := bin/golangci-lint
LINTER_STAMP := bin/.golangci-lint-$(LINTER_VERSION)
HOTPATH := bin/hotpath$(shell go env GOEXE 2>/dev/null)
FUZZTIME ?= 1m

.PHONY: help build bench bench-full bench-peers reference reference-pages test test-long lint fuzz dist clean

help: ## show this list
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-16s %s\n", $$1, $$2 }' Makefile
	@echo
	@echo 'ARGS passes flags on: make bench ARGS="--run Maze", make test ARGS=-race'

build: ## build the command as bin/hotpath
	go build -o $(HOTPATH) ./bench/cmd/hotpath

bench: build ## compare every variant, into results/latest and profiles/latest
	$(HOTPATH) bench $(value ARGS)

bench-full: build ## the same, with the large workloads
	$(HOTPATH) bench --full $(value ARGS)

bench-peers: build ## compare with libyuv and Boost.Polygon
	@scripts/check-peers.sh
	$(HOTPATH) bench --tags peers --full --run '^(MazeRotate|OutlineSolve)$$' $(value ARGS)

reference: ## replace the committed run, and the README's figures
	scripts/reference.sh $(value ARGS)

reference-pages: build ## write the committed run's pages, into results/reference-pages
	$(HOTPATH) report results/reference --name reference-pages --force

test: ## run the tests, and say which were skipped
	go run ./scripts/testsummary $(value ARGS) ./...

test-long: ## run the slow end-to-end tests, which make test skips
	HOTPATH_LONG_TESTS=1 go run ./scripts/testsummary -run '^TestLong' $(value ARGS) ./bench/cmd/hotpath

lint: $(LINTER_STAMP) ## run golangci-lint, go vet and shellcheck
	scripts/lint.sh $(LINTER) $(value ARGS)

fuzz: ## run each fuzz target for FUZZTIME (1m)
	scripts/fuzz.sh -fuzztime $(FUZZTIME) $(value ARGS)

dist: ## build archives in dist/, for PLATFORMS if given (linux/amd64 ...)
	scripts/dist.sh $(PLATFORMS)

# By name, and folders only once empty: they may hold files of yours.
clean: ## remove what was built, and the latest run
	rm -f $(HOTPATH) $(LINTER) bin/.golangci-lint-* dist/hotpath-*.tar.gz dist/SHA256SUMS
	rmdir bin dist 2>/dev/null || true
	go run ./bench/internal/results/clean

$(LINTER_STAMP):
	GOBIN="$(CURDIR)/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)
	rm -f bin/.golangci-lint-*
	touch $@
