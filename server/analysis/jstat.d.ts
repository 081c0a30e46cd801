declare module "jstat" {
  const jStat: {
    beta: { inv(probability: number, alpha: number, beta: number): number };
    normal: { inv(probability: number, mean: number, deviation: number): number };
    studentt: { inv(probability: number, freedom: number): number };
    noncentralt: { cdf(t: number, freedom: number, noncentrality: number): number };
    combinationln(n: number, k: number): number;
  };
  export default jStat;
}
