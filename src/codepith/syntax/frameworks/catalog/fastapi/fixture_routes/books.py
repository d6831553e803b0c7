from fastapi import APIRouter

router = APIRouter(prefix="/books")


@router.get("")  # route GET /api/v1/books books books
async def books(): ...


@router.delete("/{id}", name="drop")  # route DELETE /api/v1/books/{id} remove drop
async def remove(id: int): ...
