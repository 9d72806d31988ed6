# Every target sets up what it needs: the virtual environment, the tested versions and the compiled engine.
PYTHON ?= python3
VENV ?= .venv
CONFIG ?= configs/heroes.toml
PEERS ?= .venv-bench
OLDER ?= $(VENV)-older

RUN := $(VENV)/bin/python
PIP := $(RUN) -m pip install --constraint constraints.txt
INSTALLED := $(VENV)/zwar-installed
BUILT := build/engine-built
SANITIZED := build/sanitized
# Python itself has no ASan, which must be loaded first.
UNDER_ASAN = PYTHONPATH=$(SANITIZED)/lib LD_PRELOAD=$$($(CC) -print-file-name=libasan.so) PYTHONMALLOC=malloc \
	ASAN_OPTIONS=detect_leaks=0 UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1
# Prints what the named extras require. Installing the project with them would compile the engine again.
REQUIRED := $(RUN) -c 'import sys, tomllib; project = tomllib.load(open("pyproject.toml", "rb"))["project"]; \
	[print(*project["optional-dependencies"][extra], sep="\n") for extra in sys.argv[1:]]'
SITE := -c 'import site; print(site.getsitepackages()[0])'

CYTHON := $(shell find zwar_env -name '*.pyx' -o -name '*.pxd')
STUBBED := $(subst /,.,$(basename $(shell find zwar_env -name '*.pyi' ! -name __init__.pyi)))
UNCOMPILED := $(strip $(foreach module,$(basename $(filter %.pyx,$(CYTHON))),$(if $(wildcard $(module).*.so),,$(module))))

.PHONY: build train test test-all test-slow test-extras soak bench lint docs check-portable check-release clean always

# A second make looks at the files afresh, and so does not compile again what the install has just compiled.
build: $(INSTALLED)
	@$(MAKE) --no-print-directory --silent $(BUILT)

train: build
	$(RUN) train.py --config $(CONFIG) $(ARGS)

test: lint docs
	OMP_NUM_THREADS=1 $(RUN) -m pytest -n 2 -m "not slow" $(ARGS)

test-all: test test-slow test-extras

test-slow: build
	OMP_NUM_THREADS=1 $(RUN) -m pytest -n 2 -m slow $(ARGS)

# The environments' own tests run again on the oldest Gymnasium, which is the one that Ray wants.
test-extras: build $(OLDER)/zwar-installed
	OMP_NUM_THREADS=1 $(RUN) -m pytest $(wildcard tests/extras/test_*.py) $(ARGS)
	OMP_NUM_THREADS=1 $(OLDER)/bin/python -m pytest tests/extras/ray tests/extras/tianshou \
		tests/envs/test_single.py tests/envs/test_vector.py $(ARGS)

# The second run and the forgeries use a copy of the package, built apart.
soak: build
	$(RUN) tests/soak.py --decisions 100_000_000 $(ARGS)
	ZWAR_DEBUG=1 $(RUN) setup.py --quiet build --build-base $(SANITIZED) --build-lib $(SANITIZED)/lib
	$(UNDER_ASAN) $(RUN) tests/soak.py --decisions 5_000_000 --sanitized $(ARGS)
	$(UNDER_ASAN) $(RUN) tests/forgery.py --sanitized $(ARGS)

lint: build
	$(RUN) -m ruff check
	$(RUN) -m ruff format --check
	@echo cython-lint && PATH="$(abspath $(VENV))/bin:$$PATH" cython-lint $(CYTHON) examples/chase/chase/*.pyx
	$(RUN) -m mypy
	$(VENV)/bin/lint-imports
	@echo stubtest && $(RUN) -m mypy.stubtest --mypy-config-file pyproject.toml $(STUBBED)

docs: build
	$(RUN) -m mkdocs build --strict

# Needs clang, qemu-user and micromamba.
check-portable: build
	$(PIP) --quiet ziglang
	$(RUN) release/portability.py $(ARGS)

# Compiles twice, outside the checkout, and needs neither .venv nor the engine here.
check-release:
	$(PYTHON) release/check.py $(ARGS)

clean:
	rm -rf build dist *.egg-info
	find zwar_env -name '*.so' -delete

$(VENV)/bin/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "$(PYTHON) is not Python 3.11 or newer: run make PYTHON=python3.11" >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)

# Without build isolation, so that the pinned Cython compiles the engine. The install compiles it too.
$(INSTALLED): pyproject.toml constraints.txt | $(VENV)/bin/pip
	$(PIP) cython setuptools
	$(PIP) --no-build-isolation --editable '.[render,train,dev]'
	touch $@ $(BUILT)

$(BUILT): $(CYTHON) setup.py $(if $(UNCOMPILED),always)
	@echo compiling the engine
	$(RUN) setup.py --quiet build_ext --inplace
	touch $@

$(VENV)/zwar-extras-installed: $(INSTALLED)
	$(REQUIRED) minari openspiel sweep torchrl wandb test-extras | $(PIP) --no-compile --requirement /dev/stdin
	touch $@

# Ray and Tianshou hold some packages back. This environment has only what differs, and takes the rest,
# torch and the compiled engine among it, from the main one.
$(OLDER)/zwar-installed: tests/extras/constraints.txt $(VENV)/zwar-extras-installed
	$(RUN) -m venv --without-pip $(OLDER)
	echo "import site; site.addsitedir('$$($(RUN) $(SITE))')" > "$$($(OLDER)/bin/python $(SITE))/main.pth"
	$(REQUIRED) ray tianshou | $(OLDER)/bin/python -m pip install --no-compile --constraint $< --requirement /dev/stdin
	touch $@

bench: build $(PEERS)/zwar-installed
	$(RUN) benchmarks/speed.py --peers $(PEERS)/bin/python $(ARGS)

# A peer that does not install is left out of the tables.
$(PEERS)/zwar-installed: benchmarks/peers.txt
	$(PYTHON) -m venv $(PEERS)
	-grep -v '^#' $< | xargs -L 1 $(PEERS)/bin/python -m pip install
	touch $@
