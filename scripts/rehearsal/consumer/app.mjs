import { derive } from './derive.mjs';

console.log(derive());
