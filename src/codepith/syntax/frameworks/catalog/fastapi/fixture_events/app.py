from typing import Annotated

from fastapi import Depends


def connect(): ...
def notify(): ...


Database = Annotated[object, Depends(connect)]  # => inject connect


def read(db=Depends(connect)): ...  # => inject connect


def write(db: Database, tasks):  # => inject Database
    tasks.add_task(notify)  # => event notify
