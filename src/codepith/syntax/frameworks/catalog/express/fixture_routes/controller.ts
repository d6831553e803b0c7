export function show(req, res) {}
export const add = async (req, res) => {}
export const remove = guarded(async (req, res) => {})
