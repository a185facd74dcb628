import os

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="It needs POSIX's terminals, signals, links or limits.")
