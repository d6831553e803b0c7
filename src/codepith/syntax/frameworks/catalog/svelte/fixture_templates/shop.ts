export interface Line { price: number }
export interface Gift { price: number }
export function focus() {}
