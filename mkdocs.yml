# `make docs` builds the site into build/site. docs/hooks.py adds the generated pages.
site_name: zwar_env
site_description: The zombie board game Z War One as a reinforcement-learning environment
site_dir: build/site
use_directory_urls: false # so that the built site opens from a folder too
hooks: [docs/hooks.py]
watch: [README.md, CHANGELOG.md, CONTRIBUTING.md]
exclude_docs: |
  *.py
  *.toml
  *.json
  __pycache__/
not_in_nav: |
  /source/

theme:
  name: material
  font: false
  features: [navigation.tabs, navigation.footer, content.code.copy, search.highlight]

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [., agents]
          options:
            heading_level: 3
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            show_if_no_docstring: true
            separate_signature: true
            merge_init_into_class: true
            members_order: source
            filters: ["!^_", "!^[A-Z_]+$"]

markdown_extensions:
  - pymdownx.superfences
  - toc: { permalink: true }

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: index.md
  - Learn:
      - primer.md
      - installing.md
      - tutorial.md
      - glossary.md
      - maps.md
  - How to:
      - Train:
          - training.md
          - networks.md
          - many-runs.md
          - own-algorithms.md
          - ecosystem.md
      - Evaluate:
          - benchmark.md
          - comparing.md
          - search.md
      - Play and watch:
          - playing.md
          - replays.md
          - pictures.md
      - Make your own:
          - missions.md
          - new-game.md
          - extending.md
  - Reference:
      - The ids:
          - ids/Heroes-v0.md
          - ids/Director-v0.md
          - ids/AgentZ-v0.md
          - ids/Campaign-v0.md
          - ids/Plague-v0.md
          - ids/Squad-v0.md
          - ids/Skirmish-v0.md
      - Interfaces:
          - environments.md
          - observations.md
          - entities.md
          - columns.md
          - game.md
          - api.md
          - limits.md
      - The games:
          - rules.md
          - versus.md
          - campaign.md
          - generated.md
          - plague.md
          - squad.md
          - skirmish.md
      - Measurements:
          - baselines.md
          - performance.md
          - reliability.md
      - The project:
          - changelog.md
          - architecture.md
          - contributing.md
