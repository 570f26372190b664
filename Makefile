# `make help` lists the targets. Keep to GNU Make 3.81, which is what macOS ships.

# The make that the user starts only hands the goals, one after another, to a second make that uses
# all cores. So `make deps figures`, `make clean all` and `make mpi install` keep their order.
ifndef IN_PARALLEL

# Make 3.81 leaves -j1 out of MAKEFLAGS, so its command line and its environment are read as well.
JOBS_GIVEN = $(filter -j% --jobserver%,$(MAKEFLAGS))$(shell \
    { ps -ww -o args= -p $$PPID; echo "$$MAKEFLAGS"; } 2>/dev/null | grep -E '(^| )(-[BikrRsw]*j|--jobs)')
ALL_CORES = -j$(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
export ALL_GOALS := $(or $(MAKECMDGOALS),all)

.NOTPARALLEL:
.PHONY: $(ALL_GOALS)
$(ALL_GOALS):
	@$(MAKE) --no-print-directory $(if $(JOBS_GIVEN),,$(ALL_CORES)) IN_PARALLEL=yes $@

else

N ?= 3000
BUILD ?= build
RESULTS ?= results
PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*define CHOMP_VERSION "\(.*\)"/\1/p' solver/chomp.h)

# These folders have no loop over positions that matters, so -O3 would only slow their compiling. So
# would -g, anywhere. CFLAGS, if it is given, holds for every file.
COLD := common/report/% common/system/% analysis/command/% analysis/limits/% plots/% cli/% tests/%
CFLAGS ?= $(if $(filter $(COLD),$<),-O1,-O3)

# Whole-number constants are enums here, and Clang 20 would warn wherever one meets a double.
WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
            -Wwrite-strings -Wcast-qual -Wvla -Wno-missing-field-initializers \
            -Wno-enum-float-conversion
# As in .ci/deps, Homebrew serves where there is no apt. Linux's loader does not search its folder.
IS_MAC := $(filter Darwin,$(shell uname))
BREW := $(shell $(if $(IS_MAC),,command -v apt-get >/dev/null ||) brew --prefix 2>/dev/null)
BREW_RPATH := -Wl,-rpath,$(BREW)/lib
BREW_LIBRARIES := $(if $(BREW),-L$(BREW)/lib $(if $(IS_MAC),,$(BREW_RPATH)))
BREW_HEADERS := $(if $(BREW),-isystem $(BREW)/include)
# Homebrew does not link llvm into its bin folder, and Apple's clang has no libFuzzer.
WITH_LLVM := $(if $(BREW),PATH="$(BREW)/opt/llvm/bin:$$PATH")
# Fused multiply-add would make the last digits differ from one processor to the next. Nothing reads
# errno or the floating-point flags after arithmetic, and saying so lets more loops vectorise.
COMPILE := -std=c11 -D_GNU_SOURCE -D_DARWIN_C_SOURCE -I. -pthread -ffp-contract=off \
           -fno-math-errno -fno-trapping-math $(WARNINGS) $(BREW_HEADERS)
LINK_FLAGS = $(CFLAGS) $(LDFLAGS) $(BREW_LIBRARIES) -pthread -o $@ $^
LINK = $(CC) $(LINK_FLAGS)
LIBS := -lgsl -lgslcblas -lcsv -lxxhash -lflint -lmpfr -lgmp -lm

# The shell edits its lines with libedit, if that is installed. `make LIBEDIT=` builds without it.
LIBEDIT := $(shell pkg-config --libs libedit 2>/dev/null)
FLAGS_cli/shell/editor.c := $(if $(LIBEDIT),-DHAVE_LIBEDIT \
    $(patsubst -I%,-isystem %,$(shell pkg-config --cflags libedit)))
FLAGS_tests/cli/test_shell_terminal.c := $(FLAGS_cli/shell/editor.c)
LIBS += $(LIBEDIT)

X86_KERNELS := solver/kernels/kernel_avx2.c solver/kernels/kernel_avx512.c
NOT_FOR_THIS_CPU := $(if $(filter x86_64%,$(shell $(CC) -dumpmachine 2>/dev/null)),,$(X86_KERNELS))
FLAGS_solver/kernels/kernel_avx2.c := -mavx2 -mbmi
FLAGS_solver/kernels/kernel_avx512.c := -mavx512f -mavx512dq -mbmi

files_in = $(wildcard $(foreach depth,/ /*/ /*/*/,$(addsuffix $(depth)$(2),$(1))))
MPI_SOURCES := solver/mpi/world.c cli/mpi/main.c
sources_in = $(filter-out $(NOT_FOR_THIS_CPU) $(MPI_SOURCES) cli/main.c,$(call files_in,$(1),*.c))

PRODUCT := common solver analysis plots cli
LIBRARY := $(filter-out common/report/%,$(call sources_in,common solver))
TOOLKIT := $(call sources_in,$(PRODUCT))
TEST_SUPPORT := $(wildcard tests/support/*.c)
TESTS := $(wildcard tests/*/test_*.c)
BENCH := $(wildcard tests/bench/*.c)
OTHER_TESTS := tests/full/full_size.c tests/full/exhibits.c tests/mpi/ranks.c
FUZZERS := $(wildcard tests/fuzz/*.c)
SOURCES := $(TOOLKIT) cli/main.c $(TEST_SUPPORT) $(TESTS) $(BENCH) $(OTHER_TESTS) $(FUZZERS)
HEADERS := $(call files_in,$(PRODUCT) tests,*.h)
EMBEDDED := paper/claims.csv paper/recipes.txt paper/audit.txt paper/conjectures.txt \
            $(wildcard results/runs/*.csv)
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

.PHONY: FORCE all help deps library install uninstall dist coverage mpi test-mpi figures paper test test-exhibits test-full fuzz bench layers lint format clean
.DELETE_ON_ERROR:
.SECONDARY: $(call objects,$(SOURCES))

all: $(BUILD)/chomp library ## build build/chomp and the library (the default)

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' Makefile | awk -F'|' '{ printf "  make %-14s %s\n", $$1, $$2 }'

deps: ## install what is missing for the other targets on the command line
	@sh .ci/deps $(ALL_GOALS)

COMPILE_WITH = $(1) $(COMPILE) $(CPPFLAGS) $(CFLAGS) $(FLAGS_$<) $(FOR_LIBRARY) -MMD -MP -c $< -o $@

# Nothing depends on this Makefile, but on two records of what it says, each rewritten only when it
# differs: how files are compiled, and what is linked.
SETTINGS := $(BUILD)/settings
CONTENTS := $(BUILD)/contents
$(SETTINGS): RECORD = $(call COMPILE_WITH,$(CC)) $(value CFLAGS) $(COLD) $(MPICC) \
    $(foreach name,$(sort $(filter FLAGS_%,$(.VARIABLES))),$(name) $($(name)))
$(CONTENTS): RECORD = $(LINK) $(LIBS) $(SHARED) $(PRELINK) $(value EMBED) \
    $(sort $(TOOLKIT) $(EMBEDDED)) $(sort $(LIBRARY))

$(SETTINGS) $(CONTENTS): FORCE
	@mkdir -p $(@D)
	@record='$(subst ','\'',$(subst $@,,$(RECORD)))'; \
	 printf '%s\n' "$$record" | cmp -s - $@ || printf '%s\n' "$$record" > $@

$(BUILD)/%.o: %.c $(SETTINGS)
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(call COMPILE_WITH,$(CC))

# Writes the text file $(1) as a C string, which compiles far faster than an array of its bytes.
EMBED = LC_ALL=C sed -e 's/[\\"?]/\\&/g' -e "s/$$(printf '\r')/\\\\r/g" -e 's/.*/"&\\n"/' $(1)

$(BUILD)/embedded.o: $(EMBEDDED) analysis/source/embedded.h $(SETTINGS) $(CONTENTS)
	@{ echo '#include "analysis/source/embedded.h"'; i=0; list=; \
	   for file in $(EMBEDDED); do \
	       i=$$((i + 1)); list="$$list{\"$$file\", file$$i, sizeof file$$i - 1}, "; \
	       echo "static const unsigned char file$$i[] = \"\""; $(call EMBED,$$file); echo ';'; \
	   done; echo "const embedded_file embedded_files[] = {$$list{0}};"; \
	 } | $(CC) $(COMPILE) $(CFLAGS) -x c -c - -o $@

$(BUILD)/toolkit.a: $(call objects,$(TOOLKIT)) $(BUILD)/embedded.o
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/chomp: $(BUILD)/cli/main.o $(BUILD)/toolkit.a
	@echo "  LINK $@"
	@$(LINK) $(LIBS)

MPICC ?= mpicc

mpi: $(BUILD)/chomp-mpi ## build build/chomp-mpi (needs MPI: make deps mpi)

$(call objects,$(MPI_SOURCES)): $(BUILD)/%.o: %.c $(SETTINGS)
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(call COMPILE_WITH,$(MPICC))

$(BUILD)/chomp-mpi: $(call objects,$(MPI_SOURCES)) $(BUILD)/toolkit.a
	@echo "  LINK $@"
	@$(MPICC) $(LINK_FLAGS) $(LIBS)

# Figures. The summary depends on the solver's sources and not on the program, so that a change to
# an analysis or a plot does not solve again.

SUMMARY := $(RESULTS)/layers-4x$(N).csv

$(SUMMARY): $(call files_in,solver,*.[ch]) | $(BUILD)/chomp
	@mkdir -p $(@D)
	$(BUILD)/chomp solve -n $(N) > $@.partial || { rm -f $@.partial; exit 2; }
	@mv $@.partial $@

figures: $(BUILD)/chomp $(SUMMARY) ## write every figure and table to results/ (N=500 for a quick look)
	$(BUILD)/chomp reproduce $(SUMMARY) -o $(RESULTS)

# Typesets the file $(1) in $(BUILD)/paper. The later passes set the references, and the widths of
# the long tables.
TYPESET = for pass in 1 2 3; do \
              TEXINPUTS=$(RESULTS): pdflatex -interaction=batchmode -halt-on-error \
                  -output-directory $(BUILD)/paper $(1) >/dev/null || \
              { grep -A4 '^!' $(BUILD)/paper/$(basename $(notdir $(1))).log >&2; exit 2; }; \
          done
TABLES = $$(grep -l '^% Written by chomp. Needs' $(RESULTS)/*.tex)

# Every table is also set in a bare article, whose preamble is what their first lines ask for. They
# must all ask for the same, or one could lean on another's packages.
paper: figures ## build our report, results/report.pdf (needs LaTeX: make deps paper)
	@command -v pdflatex >/dev/null || { echo "pdflatex is missing: make deps paper" >&2; exit 2; }
	@mkdir -p $(BUILD)/paper
	@$(call TYPESET,paper/report.tex)
	cp $(BUILD)/paper/report.pdf $(RESULTS)/report.pdf
	@needs=$$(awk 'FNR == 1 { sub(/.*Needs /, ""); sub(/\.$$/, ""); print }' $(TABLES) | sort -u); \
	 [ $$(printf '%s\n' "$$needs" | wc -l) -eq 1 ] || { echo "the tables' first lines differ" >&2; exit 2; }; \
	 { printf '%s\n' '\documentclass{article}' "$$needs" '\begin{document}'; \
	   printf '\\input{%s}\\clearpage\n' $(TABLES); printf '%s\n' '\end{document}'; \
	 } > $(BUILD)/paper/tables.tex
	@$(call TYPESET,$(BUILD)/paper/tables.tex)
	@! grep -E 'Overfull|too large|multiply defined' $(BUILD)/paper/tables.log >&2

# Tests.

TEST_RUNS := $(patsubst %.c,run/%,$(TESTS))
.PHONY: $(TEST_RUNS)

# There are many test programs, and gold links one in a third of the time of the usual linker.
FAST_LINKER := $(if $(shell command -v ld.gold 2>/dev/null),-fuse-ld=gold)

$(patsubst %.c,$(BUILD)/%,$(TESTS) $(OTHER_TESTS)): %: %.o $(call objects,$(TEST_SUPPORT)) $(BUILD)/toolkit.a
	@$(CC) $(FAST_LINKER) $(LINK_FLAGS) -lcmocka $(LIBS)

# Each prints when it ends, so that their lines do not mix.
$(TEST_RUNS): run/%: $(BUILD)/% $(BUILD)/chomp
	@CHOMP_BUILD=$(BUILD) $< > $<.log 2>&1; status=$$?; cat $<.log; exit $$status

# The longest start first.
LONGEST_RUNS := $(addprefix run/tests/cli/test_,release options docs)

test: $(LONGEST_RUNS) $(TEST_RUNS) ## run the tests, in two or three minutes on two cores

test-exhibits: $(BUILD)/tests/full/exhibits $(BUILD)/chomp ## check every file of `make figures`, at n = 200
	@CHOMP_BUILD=$(BUILD) $<

test-full: $(BUILD)/tests/full/full_size $(BUILD)/chomp ## check results at the paper's full size
	@CHOMP_BUILD=$(BUILD) $<

# For Open MPI: stay on this machine, and allow root and more ranks than cores. MPICH allows both,
# and would spin on the shared cores if solver/mpi/world.c did not yield as it waits.
LOCAL_MPI := OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=127.0.0.1/8 \
             OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe \
             OMPI_MCA_mpi_yield_when_idle=1 OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

test-mpi: $(BUILD)/tests/mpi/ranks $(BUILD)/chomp $(BUILD)/chomp-mpi ## test chomp-mpi on this machine
	@$(LOCAL_MPI) CHOMP_BUILD=$(BUILD) $<

FUZZ_SECONDS ?= 300
FUZZ_RUNS := $(patsubst %.c,run/%,$(FUZZERS))
.PHONY: $(FUZZ_RUNS)

$(patsubst %.c,$(BUILD)/%,$(FUZZERS)): %: %.o $(BUILD)/toolkit.a
	@$(LINK) -fsanitize=fuzzer $(LIBS)

$(FUZZ_RUNS): run/%: $(BUILD)/%
	@mkdir -p $<.corpus
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=20 -verbosity=0 -print_final_stats=1 \
	    -dict=tests/fuzz/words.dict -artifact_prefix=$<. $<.corpus $(wildcard tests/fixtures)

fuzz: ## run each libFuzzer target for FUZZ_SECONDS (needs clang: make deps fuzz)
	@$(WITH_LLVM) $(MAKE) $(FUZZ_RUNS) CC=clang BUILD=$(BUILD)/fuzz \
	    CPPFLAGS=-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION \
	    CFLAGS="-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"

$(BUILD)/word_sieve: tests/bench/word_sieve.c
	@mkdir -p $(@D)
	$(CC) -O3 -march=native $< -o $@

$(BUILD)/bench: $(BUILD)/tests/bench/bench.o $(BUILD)/toolkit.a
	@$(LINK) $(LIBS)

bench: $(BUILD)/bench $(BUILD)/word_sieve $(BUILD)/chomp ## time chomp against the fixed baseline (JOBS=name picks some)
	@if command -v $(MPICC) >/dev/null; then $(MAKE) -s mpi; fi
	@rm -f $(BUILD)/bench.*
	@$(LOCAL_MPI) $(BUILD)/bench $(BUILD) $(N) $(JOBS); status=$$?; rm -f $(BUILD)/bench.*; exit $$status

# Installing.

# Both libraries are made of one object, whose only global names are the public ones. The program
# shares the compiled files: as no function can be replaced at load time, calls are still inlined.
# The shared library drops what chomp.h does not reach, such as the program's signal handlers.
# The soname's number changes only if chomp.h breaks its promise, and so not with VERSION.
ifdef IS_MAC
PRELINK = $(CC) -r -nostdlib -Wl,-exported_symbol,'_chomp_*' -o $@ $(filter %.o,$^)
SONAME := libchomp.1.dylib
LINK_NAME := libchomp.dylib
SHARED := -dynamiclib -Wl,-dead_strip -Wl,-headerpad_max_install_names -install_name @rpath/$(SONAME)
# A program looks for the library where the library says that it is, and -lchomp sets no rpath.
RECORD_INSTALLED_PATH = install_name_tool -id "$(LIBDIR)/$(SONAME)" $(call to,LIBDIR)/$(SONAME)
else
FOR_LIBRARY := -fPIC -fno-semantic-interposition -ffunction-sections -fdata-sections
PRELINK = $(CC) -r -nostdlib -o $@ $(filter %.o,$^) && objcopy -w --keep-global-symbol='chomp_*' $@
SONAME := libchomp.so.1
LINK_NAME := libchomp.so
SHARED := -shared -Wl,--gc-sections -Wl,-soname,$(SONAME)
endif

library: $(BUILD)/libchomp.a $(BUILD)/$(LINK_NAME) ## build libchomp, static and shared (needs only xxHash)

$(BUILD)/libchomp.o: $(call objects,$(LIBRARY)) $(CONTENTS)
	@$(PRELINK)

$(BUILD)/libchomp.a: $(BUILD)/libchomp.o
	@$(AR) rcs $@ $^

$(BUILD)/$(SONAME): $(BUILD)/libchomp.o
	@echo "  LINK $@"
	@$(LINK) $(SHARED) -lxxhash -lm

$(BUILD)/$(LINK_NAME): $(BUILD)/$(SONAME)
	@ln -sf $(SONAME) $@

BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
DOCDIR ?= $(DATADIR)/doc/chomp
PKGCONFIGDIR ?= $(LIBDIR)/pkgconfig
BASHCOMPDIR ?= $(DATADIR)/bash-completion/completions
ZSHCOMPDIR ?= $(DATADIR)/zsh/site-functions

# A folder may have spaces, which would split it in make's lists. So the lists hold the names of the
# variables: $(call to,LIBDIR) is that folder, quoted, and $(call within,LIBDIR,a b) two files in it.
to = "$(DESTDIR)$($(1))"
within = $(foreach file,$(2),$(call to,$(1))/$(file))

MAN_PAGE = $(call to,MANDIR)/man1/chomp.1
BASH_COMPLETION = $(call to,BASHCOMPDIR)/chomp
ZSH_COMPLETION = $(call to,ZSHCOMPDIR)/_chomp
GENERATED = $(MAN_PAGE) $(BASH_COMPLETION) $(ZSH_COMPLETION) \
            $(call within,PKGCONFIGDIR,chomp.pc chomp-shared.pc)
DOCUMENTS := $(wildcard docs/*.* paper/*.txt) paper/claims.csv LICENSE CITATION.cff
RUNS := $(wildcard results/runs/*)

# A folder under PREFIX is written in terms of it, so that pkg-config can move them together.
pc_folder = $(subst =$(PREFIX)/,=\$${prefix}/,"$(1)=$($(2))")

# -lchomp finds the shared library, which a program must then find again each time it starts. So
# chomp.pc asks for the archive by a second name, and chomp-shared.pc records the folder.
PC_START = printf '%s\n' "$$(printf '%s\n' "prefix=$(PREFIX)" $(call pc_folder,libdir,LIBDIR) \
               $(call pc_folder,includedir,INCLUDEDIR) | sed 's/ /\\ /g')" \
           'Version: $(VERSION)' 'Description: The P-positions of the game of Chomp' \
           'Cflags: -I$${includedir}'

install: all ## install under PREFIX (/usr/local), or in BINDIR, LIBDIR and so on, within DESTDIR
	install -d $(foreach folder,BINDIR LIBDIR INCLUDEDIR DOCDIR PKGCONFIGDIR BASHCOMPDIR ZSHCOMPDIR, \
	    $(call to,$(folder))) $(call to,DATADIR)/chomp $(call to,MANDIR)/man1
	install -m 755 $(BUILD)/chomp $(wildcard $(BUILD)/chomp-mpi) $(call to,BINDIR)
	install -m 644 $(BUILD)/libchomp.a $(call to,LIBDIR)
	install -m 755 $(BUILD)/$(SONAME) $(call to,LIBDIR)
	$(RECORD_INSTALLED_PATH)
	ln -sf libchomp.a $(call to,LIBDIR)/libchomp-static.a
	ln -sf $(SONAME) $(call to,LIBDIR)/$(LINK_NAME)
	install -m 644 solver/chomp.h $(call to,INCLUDEDIR)
	install -m 644 $(DOCUMENTS) $(call to,DOCDIR)
	install -m 644 $(RUNS) $(call to,DATADIR)/chomp
	$(BUILD)/chomp --man > $(MAN_PAGE)
	$(BUILD)/chomp --bash-completion > $(BASH_COMPLETION)
	$(BUILD)/chomp --zsh-completion > $(ZSH_COMPLETION)
	$(PC_START) 'Name: chomp' 'Requires: libxxhash' \
	    'Libs: -L$${libdir} -lchomp-static -pthread -lm' > $(call to,PKGCONFIGDIR)/chomp.pc
	$(PC_START) 'Name: chomp-shared' \
	    'Libs: -L$${libdir} -Wl,-rpath,$${libdir} -lchomp' > $(call to,PKGCONFIGDIR)/chomp-shared.pc
	chmod 644 $(GENERATED)

uninstall: ## remove what install put there
	rm -f $(call within,BINDIR,chomp chomp-mpi) $(call to,INCLUDEDIR)/chomp.h $(GENERATED) \
	    $(call within,LIBDIR,libchomp.a libchomp-static.a $(SONAME) $(LINK_NAME)) \
	    $(call within,DOCDIR,$(notdir $(DOCUMENTS))) \
	    $(call within,DATADIR,$(addprefix chomp/,$(notdir $(RUNS))))
	@rmdir $(call to,DOCDIR) $(call to,DATADIR)/chomp 2>/dev/null || true

DIST := chomp-$(VERSION)

dist: ## pack the sources as build/chomp-VERSION.tar.gz
	@rm -rf $(BUILD)/$(DIST) && mkdir -p $(BUILD)/$(DIST)/results
	@cp -R Makefile README.md LICENSE CITATION.cff .ci .clang-format .clang-tidy .gitignore \
	    $(PRODUCT) tests docs paper $(BUILD)/$(DIST)
	@cp -R results/runs $(BUILD)/$(DIST)/results
	tar -czf $(BUILD)/$(DIST).tar.gz -C $(BUILD) $(DIST)
	@rm -rf $(BUILD)/$(DIST)

# Upkeep.

TIDY_RUNS := $(addprefix tidy/,$(SOURCES) $(MPI_SOURCES) docs/example.c)
.PHONY: $(TIDY_RUNS)

# How far the analyser follows the paths of a function. Its own default, 225000, takes four times as
# long, which would add many minutes to .ci/run.
TIDY_NODES ?= 20000

$(TIDY_RUNS): tidy/%:
	@$(WITH_LLVM) clang-tidy --quiet $* -- $(filter -std% -D% -I%,$(COMPILE)) $(BREW_HEADERS) \
	    -Isolver $(FLAGS_$*) -fno-caret-diagnostics \
	    -Xclang -analyzer-config -Xclang max-nodes=$(TIDY_NODES) \
	    $(if $(filter $(MPI_SOURCES),$*),$(patsubst -I%,-isystem%,$(filter -I%,$(shell $(MPICC) -show))))

layers: ## check that includes follow the order of the folders in docs/architecture.md
	@awk -f .ci/layers.awk docs/architecture.md $(call files_in,$(PRODUCT),*.[ch])

lint: layers $(TIDY_RUNS) ## check the code with clang-format and clang-tidy, and its layers
	@$(WITH_LLVM) clang-format --dry-run --Werror $(SOURCES) $(MPI_SOURCES) $(HEADERS) docs/example.c

coverage: ## run the tests, and list the lines that they miss (make deps coverage)
	@rm -rf $(BUILD)/coverage
	@$(MAKE) test BUILD=$(BUILD)/coverage CFLAGS="-O1 -g --coverage"
	@gcovr --exclude tests/ --gcov-ignore-parse-errors --print-summary $(BUILD)/coverage

format: ## lay the code out with clang-format
	@$(WITH_LLVM) clang-format -i $(SOURCES) $(MPI_SOURCES) $(HEADERS) docs/example.c

clean: ## remove build/ (results/ stays)
	rm -rf $(BUILD)

-include $(patsubst %.c,$(BUILD)/%.d,$(SOURCES) $(MPI_SOURCES))

endif # IN_PARALLEL
