// saxen ships no types. This is the part of it that xml.ts uses.
declare module 'saxen' {
  export class Parser {
    on(
      event: 'openTag',
      listener: (name: string, attributes: () => Record<string, string>) => void,
    ): this;
    on(event: 'closeTag' | 'text' | 'cdata', listener: (text: string) => void): this;
    write(xml: string): this;
    end(): Error | null;
  }
}
