import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from infrastructure.agents.browser.agent import take_turn


def test_turns_are_taken_across_threads_with_their_own_loops():
    inside, seen, together = [], [], Barrier(4)

    async def visit():
        together.wait()
        async with take_turn("threads", 1):
            inside.append(1)
            await asyncio.sleep(0.02)
            seen.append(len(inside))
            inside.pop()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: asyncio.run(visit()), range(4)))
    assert seen == [1, 1, 1, 1]


def test_giving_up_a_place_or_a_turn_lets_the_next_one_in():
    entered = []

    async def stay(number):
        async with take_turn("canceled", 2):
            entered.append(number)
            await asyncio.Event().wait()

    async def run():
        tasks = [asyncio.create_task(stay(number)) for number in range(5)]
        await asyncio.sleep(0.01)
        assert entered == [0, 1]
        tasks[2].cancel()
        tasks[0].cancel()
        await asyncio.sleep(0.01)
        assert entered == [0, 1, 3]

    asyncio.run(run())
