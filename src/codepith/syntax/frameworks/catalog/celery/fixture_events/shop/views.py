from shop import tasks

SCHEDULE = {"nightly": {"task": "shop.tasks.sweep"}}  # => event sweep


def tidy(timer):
    tasks.sweep.delay()  # => event sweep
    timer.delay()
