export { workOnPages as default } from './page-task';
