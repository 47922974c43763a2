// Declares a stylesheet import, which typescript/build.mjs replaces with the minified text.
declare module "*.css" {
  const cssText: string;
  export default cssText;
}
