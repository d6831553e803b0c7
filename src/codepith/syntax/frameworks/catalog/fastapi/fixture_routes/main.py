from fastapi import APIRouter, FastAPI

import books
from settings import settings

api = APIRouter()
api.include_router(books.router)
app = FastAPI()
app.include_router(api, prefix=settings.API)


@app.api_route("/files/{name:path}", methods=["HEAD"])  # route HEAD /files/{name...} files files
def files(name): ...
