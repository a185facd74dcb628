site_name: shedding
site_description: A rules engine for shedding card games
theme:
  name: readthedocs
  custom_dir: playground/theme
  highlightjs: false

extra_css: [assets/manual.css]
hooks: [docs/assets/hooks.py]
exclude_docs: |
  *.py
  __pycache__/

markdown_extensions:
  - codehilite: {guess_lang: false, noclasses: true}

validation:
  omitted_files: warn
  anchors: warn

nav:
  - Start: index.md
  - Playground: playground.md
  - Tutorial: tutorial.md
  - Cookbook: cookbook.md
  - Command line: command-line.md
  - Measuring: measuring.md
  - Games:
      - games/ill-be-back.md
      - games/rummy.md
      - games/rummy-classic.md
      - games/president.md
      - games/big-two.md
      - games/dou-dizhu.md
      - games/tien-len.md
      - games/daifugo.md
      - games/guandan.md
      - games/crazy-eights.md
      - games/mau-mau.md
      - games/uno-style.md
      - games/switch.md
      - games/sevens.md
      - games/gin-rummy.md
      - games/rummy-500.md
      - games/contract-rummy.md
      - games/canasta.md
      - games/palace.md
      - games/cheat.md
      - games/durak.md
  - House rules:
      - house-rules/climbing.md
      - house-rules/matching.md
      - Melding house rules: house-rules/melding.md
      - Palace and Durak: house-rules/palace-and-durak.md
  - Families:
      - families/climbing.md
      - families/matching.md
      - families/melding.md
  - Language:
      - language/index.md
      - language/expressions.md
      - language/moves.md
      - language/shapes.md
      - language/round.md
      - language/matches.md
      - language/composing.md
      - language/secrecy.md
      - language/words.md
      - language/examples.md
      - language/properties.md
      - language/chance-and-limits.md
      - language/grammar.md
  - Validating:
      - validating.md
      - explaining.md
      - diagnostics/index.md
      - diagnostics/loading.md
      - diagnostics/static.md
      - diagnostics/play.md
      - diagnostics/proof.md
      - mutation.md
  - From Python:
      - embedding.md
      - presenting.md
      - translating.md
      - api.md
      - save-format.md
      - pettingzoo.md
  - From other languages:
      - protocol.md
      - typescript.md
      - game-engines.md
  - Maintaining:
      - architecture.md
      - Performance: performance.md
      - development.md
