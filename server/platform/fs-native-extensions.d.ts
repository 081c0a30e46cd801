// Held at 1.5, which has no types: the binaries of 1.6 crash Node 20 as they load.
declare module "fs-native-extensions" {
  export function tryLock(file: number): boolean;
}
