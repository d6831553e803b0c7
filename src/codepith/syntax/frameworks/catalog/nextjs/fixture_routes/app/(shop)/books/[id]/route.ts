export async function GET() {} // route GET /books/{id} GET
export const PUT = guarded(async () => {}) // route PUT /books/{id} PUT

function remove() {}
export { remove as DELETE } // route DELETE /books/{id} remove
