# Entry points. They bootstrap and drive the automake build in $(BUILD).

BUILD ?= build
CONFIGURE_FLAGS ?=
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

FORWARDED = all check check-wheel install uninstall dist distcheck demo bench hdl man reference lua-rock

.PHONY: $(FORWARDED) deps dev-deps sanitize fuzz cross-check clean
.NOTPARALLEL:

$(FORWARDED): $(BUILD)/GNUmakefile
	@$(MAKE) --no-print-directory -C $(BUILD) $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS)) $@

configure:
	mkdir -p .autotools
	LIBTOOLIZE='libtoolize --quiet' autoreconf --install

$(BUILD)/GNUmakefile: | configure
	mkdir -p $(BUILD)
	cd $(BUILD) && '$(CURDIR)/configure' --quiet $(CONFIGURE_FLAGS)

# The only targets that install anything. Configure runs again, to find what they brought.
deps dev-deps:
	sh tests/packaging/install-deps.sh $@
	rm -f $(BUILD)/GNUmakefile

# The Check suites under Clang's sanitizers. SANITIZERS=thread looks for data races.
SANITIZERS ?= address,undefined
sanitize: | configure
	sh tests/sanitize.sh $(SANITIZERS) $(JOBS)

fuzz: | configure
	sh tests/fuzz/run.sh $(PARSERS)

cross-check: | configure
	sh tests/packaging/cross-check.sh

clean:
	rm -rf $(BUILD)
