import { Controller, Get, Post } from '@nestjs/common'

@Controller('books')
export class Books {
  @Get(':id') // route GET /api/books/{id} Books.show
  @UseGuards(Guard)
  show() {}

  @HttpCode(201)
  @Post() // route POST /api/books Books.add
  add() {}
}

@Controller({ path: 'tags' })
class Tags {
  @Get() // route GET /api/tags Tags.list
  list() {}
}
