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

@Controller({ path: 'loans', version: '1' })
class Loans {
  @Get() // route GET /api/v1/loans Loans.list
  list() {}

  @Version('2')
  @Post() // route POST /api/v2/loans Loans.add
  add() {}

  @Get('count') // route GET /api/loans/count Loans.count
  @Version(VERSION_NEUTRAL)
  count() {}
}
