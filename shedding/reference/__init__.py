"""The reference interpreter: the language's meaning, as a plain walk over the typed rules.

It shares the kernel with compiled rules: the state's layout, the order of a round, how cards move and what fills a
shape. It uses no analysis, optimisation or table, and it always tells suits apart.
"""
