export const environment = { api: 'http://localhost:5000/api/' }
