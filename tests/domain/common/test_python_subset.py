import gc
import time
from concurrent.futures import ThreadPoolExecutor

from domain.checks.functions import function_of
from domain.sandboxes.custom.signatures import tools_in

TOOLS = "".join(f"def tool_{number}(db, id: 'str'):\n    return [id, {number}]\n" for number in range(30))


def count_tools(number):
    return len(tools_in(TOOLS, f"{number}.py"))


def count_arguments(number):
    code = f"{TOOLS}def check(reply):\n    return reply == '{number}'\n"
    return len(function_of({"value": "checks.py:check", "code": code}).takes)


def test_threads_can_read_code_at_once_though_the_collector_switches_between_them():
    def switch(phase, details):
        time.sleep(0.0001)

    thresholds = gc.get_threshold()
    gc.set_threshold(100)
    gc.callbacks.append(switch)
    try:
        with ThreadPoolExecutor(4) as pool:
            readings = [pool.submit(read, number) for number in range(20) for read in (count_tools, count_arguments)]
            assert [each.result() for each in readings] == [30, 1] * 20
    finally:
        gc.callbacks.remove(switch)
        gc.set_threshold(*thresholds)
