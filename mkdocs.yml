site_name: shedding
site_description: A rules engine for shedding card games
theme:
  name: readthedocs
  custom_dir: playground/theme
  highlightjs: false

validation:
  omitted_files: warn
  anchors: warn

nav:
  - Start: index.md
  - Playground: playground.md
  - Command line: command-line.md
  - Validating:
      - validating.md
      - diagnostics/index.md
      - diagnostics/loading.md
      - diagnostics/static.md
      - diagnostics/play.md
      - diagnostics/proof.md
      - mutation.md
  - Measuring: measuring.md
  - Embedding:
      - embedding.md
      - api.md
      - save-format.md
      - pettingzoo.md
  - Games:
      - games/ill-be-back.md
      - games/rummy.md
      - games/rummy-classic.md
      - games/president.md
      - games/big-two.md
      - games/dou-dizhu.md
      - games/crazy-eights.md
      - games/mau-mau.md
      - games/uno-style.md
      - games/sevens.md
      - games/gin-rummy.md
      - games/palace.md
      - games/cheat.md
      - games/durak.md
  - House rules:
      - house-rules/climbing.md
      - house-rules/matching.md
      - house-rules/melding.md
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
      - language/composing.md
      - language/secrecy.md
      - language/examples.md
      - language/chance-and-limits.md
  - Development: development.md
