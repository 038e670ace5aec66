import clsx from 'clsx';
import type { ReactNode } from 'react';

interface TableProps {
  label: string;
  columns: (string | { heading: string; align: 'left' | 'right' })[];
  rows: ReactNode[][];
}

export function Table({ label, columns, rows }: TableProps) {
  const headings = columns.map((column) =>
    typeof column === 'string' ? { heading: column, align: 'left' } : column,
  );
  const cellClass = (position: number) =>
    clsx(
      'px-2.5 py-1.5 first:pl-0 last:pr-0',
      headings[position]?.align === 'right' ? 'text-right tabular-nums' : 'text-left',
    );
  return (
    // Focusable, so that a wide table can be scrolled by keyboard.
    <div role="group" aria-label={label} tabIndex={0} className="overflow-x-auto">
      <table aria-label={label} className="w-full text-[13px]">
        <thead>
          <tr className="border-b border-edge/60">
            {headings.map(({ heading }, position) => (
              <th
                key={position}
                scope="col"
                className={clsx(
                  cellClass(position),
                  'align-bottom font-semibold whitespace-pre-line',
                )}
              >
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y divide-line">
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, position) => (
                <td key={position} className={clsx(cellClass(position), 'align-top')}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
