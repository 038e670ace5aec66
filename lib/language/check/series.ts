import { expectKind } from './expect';
import { fixedAmount, roleOf, valueOf, type Method } from './method';
import { Mistake } from '../mistake';
import type { SeriesName } from '../term';

interface Shape {
  usage: string;
  /** What its duration is called, if it takes one. */
  length?: 'per' | 'hold';
  /** A threshold takes the place of the column, which is then given as `of`. */
  hasThreshold?: boolean;
}

function series(name: SeriesName, { usage, length: lengthName, hasThreshold }: Shape): Method {
  return {
    usage,
    least: hasThreshold ? 1 : 0,
    most: 1,
    named: [...(lengthName ? [lengthName] : []), ...(hasThreshold ? ['of'] : [])],
    needsTime: true,
    build(call) {
      const { rows, cursor, args, named, check } = call;
      const column = hasThreshold ? named.get('of')?.value : args[0];
      const example = hasThreshold ? '65, of: column' : 'column';
      const value = expectKind(valueOf(call, column, example), 'number');
      const threshold = hasThreshold ? expectKind(check(args[0]!), 'number') : undefined;
      const written = lengthName && named.get(lengthName);
      const length = written && expectKind(check(written.value), 'duration');
      if (length && fixedAmount(length) <= 0) {
        throw new Mistake(`"${lengthName}" must be longer than nothing, as in 1h.`, length.span);
      }
      const time = roleOf(call, 'time')!;
      return [
        { kind: 'series', name, rows, cursor, time, value, threshold, length },
        { kind: 'number' },
      ];
    },
  };
}

const SHAPES: Record<SeriesName, Shape> = {
  slope: { usage: '.slope(per: 1d)', length: 'per' },
  change: { usage: '.change() or .change(column)' },
  time_weighted_mean: { usage: '.time_weighted_mean(hold: 2h)', length: 'hold' },
  minutes_below: { usage: '.minutes_below(65, hold: 1h)', length: 'hold', hasThreshold: true },
  minutes_above: { usage: '.minutes_above(100, hold: 1h)', length: 'hold', hasThreshold: true },
};

export const SERIES_METHODS = Object.fromEntries(
  Object.entries(SHAPES).map(([name, shape]) => [name, series(name as SeriesName, shape)]),
);
