REPO ?= .
PREFIX ?= /usr/local
PYTHON := /usr/bin/python3
BINARY := .build/release/commitreport
VERSION := $(shell sed -n 's/.*static let version = "\(.*\)"/\1/p' Sources/CLI/Program.swift)
ARCHITECTURE = $(shell dpkg --print-architecture)

# An installed binary carries the Swift runtime, cmark and libdeflate, and remembers its source for `init --ci`, less
# any password.
SOURCE_URL = $(shell git remote get-url origin 2>/dev/null | sed -E 's,://.*@,://,')
REVISION = $(shell git rev-parse HEAD 2>/dev/null)
STANDALONE := .build/standalone/release/commitreport

# $(call need,PACKAGES) installs those of the Debian packages that are missing, and says so.
define need
	@missing=; command -v dpkg-query >/dev/null && for package in $(1); do \
		dpkg-query -W -f '$${Status}' $$package 2>/dev/null | grep -q 'ok installed' || missing="$$missing $$package"; \
	done; \
	if [ -n "$$missing" ]; then \
		echo "Installing$$missing"; sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		$$sudo apt-get update -qq && $$sudo env DEBIAN_FRONTEND=noninteractive \
			apt-get install -y -qq -o DPkg::Lock::Timeout=120 $$missing >/dev/null; \
	fi
endef

.PHONY: run build libraries test lint browser-test standalone install uninstall dist clean \
	bench check-blame check-counts check-limits check-spreadsheet check-workflow faults fuzz races

run: build
	$(BINARY) build "$(REPO)"

build: libraries
	swift build -c release

libraries:
	$(call need,libsqlite3-dev libcmark-dev libdeflate-dev)

test: libraries
	swift test $(SWIFT_FLAGS)

lint:
	$(call need,flake8 mypy node-typescript)
	swift format lint --strict --recursive --parallel Package.swift Sources Templates Tests
	flake8 --max-line-length 120 Tests
	mypy --strict --cache-dir .build/mypy Tests/Checks
	tsc --noEmit --strict --noUnusedLocals --allowJs --checkJs --target es2020 Templates/Site/site.js Templates/Site/search.js

# SITE=folder also checks a site of your own.
browser-test: libraries
	$(call need,chromium chromium-driver python3-selenium)
	swift build $(SWIFT_FLAGS)
	COMMITREPORT=$(CURDIR)/.build/debug/commitreport $(PYTHON) -m unittest discover --verbose Tests/Browser

standalone: libraries
	$(call need,libcurl4-openssl-dev)
	mkdir -p .build/static
	for library in libcmark.a libdeflate.a; do ln -sf "$$(clang -print-file-name=$$library)" .build/static/; done
	swift build -c release --static-swift-stdlib --scratch-path .build/standalone -Xlinker -L$(CURDIR)/.build/static \
		-Xcc '-DCOMMITREPORT_SOURCE="$(SOURCE_URL)"' -Xcc '-DCOMMITREPORT_REVISION="$(REVISION)"'

ROOT = $(DESTDIR)$(PREFIX)
REFERENCES := man:share/man/man1/commitreport.1 bash:share/bash-completion/completions/commitreport \
	zsh:share/zsh/site-functions/_commitreport fish:share/fish/vendor_completions.d/commitreport.fish

install: standalone
	mkdir -p "$(ROOT)/bin" "$(ROOT)/share/doc/commitreport"
	install -s -m 755 $(STANDALONE) "$(ROOT)/bin/commitreport"
	install -m 644 LICENSE "$(ROOT)/share/doc/commitreport/copyright"
	set -e; for pair in $(REFERENCES); do \
		file="$(ROOT)/$${pair#*:}"; mkdir -p "$${file%/*}"; $(STANDALONE) reference $${pair%%:*} > "$$file"; \
	done

uninstall:
	rm -rf "$(ROOT)/bin/commitreport" "$(ROOT)/share/doc/commitreport"
	for pair in $(REFERENCES); do rm -f "$(ROOT)/$${pair#*:}"; done

dist: NAME = commitreport-$(VERSION)-linux-$(ARCHITECTURE)
dist: STAGE = $(CURDIR)/.build/package
dist:
	rm -rf "$(STAGE)" && mkdir -p dist "$(STAGE)/DEBIAN"
	$(MAKE) install DESTDIR="$(STAGE)" PREFIX=/usr
	tar -czf dist/$(NAME).tar.gz -C "$(STAGE)" --owner=0 --group=0 --transform 's,^usr,$(NAME),' usr
	mv "$(STAGE)/usr/share/zsh/site-functions" "$(STAGE)/usr/share/zsh/vendor-completions"
	printf '%s\n' 'Package: commitreport' 'Version: $(VERSION)' 'Architecture: $(ARCHITECTURE)' \
		'Maintainer: The commitreport maintainers' 'Section: vcs' 'Priority: optional' \
		"Depends: git (>= 1:2.31), libc6 (>= $$(getconf GNU_LIBC_VERSION | cut -d' ' -f2)), libstdc++6, libsqlite3-0 (>= 3.34), libcurl4" \
		'Description: turns git history into a static site, CSV and JSON' > "$(STAGE)/DEBIAN/control"
	dpkg-deb --root-owner-group --build "$(STAGE)" dist/commitreport_$(VERSION)_$(ARCHITECTURE).deb

clean:
	rm -rf .build dist

# The longer checks; docs/architecture.md says what each is for.

bench: standalone
	$(PYTHON) Tests/Checks/bench.py $(STANDALONE) $(REPOS)

# EVERY=10 compares only every tenth file, since git takes minutes for a large clone.
check-blame: libraries
	BLAME_REPO="$(abspath $(REPO))" BLAME_EVERY=$(EVERY) swift test -c release -Xswiftc -enable-testing \
		--scratch-path .build/checks --filter RealBlameCheck

check-counts: build
	$(PYTHON) Tests/Checks/counts.py $(BINARY) "$(REPO)"

check-limits: build
	$(PYTHON) Tests/Checks/limits.py $(BINARY)

check-spreadsheet: build
	$(call need,libreoffice-calc-nogui)
	$(PYTHON) Tests/Checks/spreadsheet.py $(BINARY)

check-workflow:
	sed 's/<%[a-z]*%>/example/' Templates/Init/github.yml | actionlint -

faults: libraries
	FUZZ_SCALE=50 swift test --filter FaultTests

fuzz: libraries
	FUZZ_SCALE=40 ASAN_OPTIONS=detect_leaks=0 swift test --sanitize=address --scratch-path .build/address \
		--filter 'FuzzTests|PackReaderTests|DiffingTests'

races: libraries
	TSAN_OPTIONS=halt_on_error=1 swift test --sanitize=thread --scratch-path .build/thread \
		--filter 'SiteTests|FarReachTests|LineCountingTests|BlameTests|runsAtOnce'
