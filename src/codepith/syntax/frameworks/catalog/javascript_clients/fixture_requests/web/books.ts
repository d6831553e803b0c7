import axios from 'axios'
import { environment } from './environment'

export async function load(options) {
  await fetch('/api/books?page=2') // => request books
  await fetch('/api/books', { method: 'POST' }) // => request add
  await fetch('/api/books', options) // =>? request books, =>? request add
  await axios({ url: '/api/books', method: 'post' }) // => request add
  await axios.get<Book[]>('/api/books') // => request books
  useSWR<Book[]>('/api/books') // => request books
  await fetch('https://books.invalid/api/books')
}

const client = axios.create({ baseURL: '/api' })
export const add = (book) => client.post<Book>('/books', book) // =>? request add

export class Books {
  private base = environment.api

  private urlOf(id) {
    return `${this.base}books/${id}`
  }

  remove(id) {
    this.http
      .delete(this.urlOf(id)) // =>? request remove
      .subscribe()
    this.cache.get('/api/books')
  }
}
