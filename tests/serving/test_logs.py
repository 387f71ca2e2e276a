import json
import subprocess
import sys

import pytest

from tests.support.servers import environment

PROGRAM = """
import sys, structlog
from bot.ops import logs, settings
logs.configure(settings.Settings.from_env())
structlog.get_logger().error("a turn failed", cause=f"sent Bearer {sys.argv[1]}", tries=2)
"""


@pytest.mark.parametrize(
    ("setting", "value", "secret"),
    [
        ("VIVA_API_TOKEN", "e", "e"),
        ("VIVA_API_TOKEN", "a", "a"),
        ("VIVA_LLM_KEY", 'quoted "key" é', 'quoted "key" é'),
        ("VIVA_LLM_URL", "http://me:open-sesame@127.0.0.1/v1", "open-sesame"),
    ],
)
def test_a_secret_is_taken_out_of_a_log_line_and_nothing_else_is(tmp_path, setting, value, secret):
    env = environment(tmp_path, **{setting: value})
    done = subprocess.run([sys.executable, "-c", PROGRAM, secret], env=env, capture_output=True, check=True)
    expected = {"event": "a turn failed", "level": "error", "cause": "sent Bearer [secret]", "tries": 2}
    assert expected.items() <= json.loads(done.stderr).items()
