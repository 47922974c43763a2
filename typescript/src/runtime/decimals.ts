// Checks steps in exact decimal arithmetic, so that 0.3 is three steps of 0.1.

import { isNumber } from "./json-values.js";
import type { Answer } from "./types.js";

const FAST_SCALE = 1e6;

/** Returns whether `number` has at most 9 digits before the point and 6 after it, which a double scales exactly. */
const isShortDecimal = (number: unknown): number is number =>
  typeof number === "number" && Math.abs(number) < 1e9 && Math.round(number * FAST_SCALE) / FAST_SCALE === number;

/** Returns the decimals that `numbers` print as, all multiplied by the power of ten that makes each an integer. */
function scaleToIntegers(numbers: (number | bigint)[]): bigint[] {
  const decimals = numbers.map((number) => {
    const [, whole, fraction = "", exponent = 0] = /(-?\d+)\.?(\d+)?e?(.+)?/.exec(`${number}`)!;
    return [BigInt(whole + fraction), +exponent - fraction.length] as const;
  });
  const minExponent = Math.min(...decimals.map(([, exponent]) => exponent));
  return decimals.map(([digits, exponent]) => digits * 10n ** BigInt(exponent - minExponent));
}

/** Returns whether `number - start` is a multiple of `step`. False unless all are finite and `step` is positive. */
export function isOnStep(number: number | bigint, start: number | bigint, step: number | bigint): boolean {
  if (step > 0 && isShortDecimal(number) && isShortDecimal(start) && isShortDecimal(step)) {
    return (Math.round(number * FAST_SCALE) - Math.round(start * FAST_SCALE)) % Math.round(step * FAST_SCALE) === 0;
  }
  if (!(step > 0 && [number, start, step].every(isNumber))) return false;
  const [scaledNumber, scaledStart, scaledStep] = scaleToIntegers([number, start, step]);
  return (scaledNumber! - scaledStart!) % scaledStep! === 0n;
}

/** Returns gcd(left, right), and the coefficient for which `left * coefficient` equals that modulo `right`. */
function solveBezout(left: bigint, right: bigint): [divisor: bigint, coefficient: bigint] {
  let [coefficient, nextCoefficient] = [1n, 0n];
  while (right)
    [left, right, coefficient, nextCoefficient] = [
      right,
      left % right,
      nextCoefficient,
      coefficient - (left / right) * nextCoefficient,
    ];
  return [left, coefficient];
}

/** Returns whether some integer satisfies the `minimum`, `maximum` and `step` of a number answer. */
export function hasIntegerInRange(answer: Answer): boolean {
  const { minimum, maximum, step } = answer as { minimum?: number; maximum?: number; step?: number };
  if (minimum === undefined || answer.type === "string") return true;
  if (step === undefined) return maximum === undefined || Math.ceil(Number(minimum)) <= maximum;
  const [start, stride, scale, end] = scaleToIntegers([minimum, step, 1, maximum ?? 0]) as [
    bigint,
    bigint,
    bigint,
    bigint,
  ];
  // start + count * stride is an integer when it is 0 modulo scale.
  const [divisor, inverse] = solveBezout(stride, scale);
  if (start % divisor) return false;
  const modulus = scale / divisor;
  const stepCount = ((((-start / divisor) * inverse) % modulus) + modulus) % modulus;
  return maximum === undefined || start + stepCount * stride <= end;
}
