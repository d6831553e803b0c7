export default async (req, res) => {} // route ANY /api/files/{path...} inline
