import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sortNames } from '../util/name-order.ts';
import { formatAddress, parseAddress, wildcardTest } from './address.ts';
import { findPage, nearestPages, pageMask } from './page-lookup.ts';
import { fuzzUrls } from './testing/fuzz-urls.ts';

test.each([
  ['HTTPS://user@WWW.Shop.Example:443/Cart/', 'shop.example/Cart'],
  ['https://shop.example', 'shop.example/'],
  ['https://shop.example?a=1', 'shop.example/?a=1'],
  ['www.shop.example/cart#top', 'shop.example/cart'],
  ['//shop.example/cart', 'shop.example/cart'],
  ['http://localhost:3000/cart', 'localhost:3000/cart'],
  [' /100% ', '/100%'],
  ['/caf%C3%A9%FF%41', '/café%FFA'],
  ['/%2525', '/%25'],
  ['/a+b', '/a+b'],
  ['/app/#/cart/?step=2#top', '/app#/cart?step=2'],
  ['/#!/cart', '/#!/cart'],
  ['index.php?page=cart#top', 'index.php?page=cart'],
  ['index.php/cart', 'index.php/cart'],
  ['about.html#team', 'about.html'],
  ['myapp://cart/?id=1', 'myapp://cart?id=1'],
])('the URL %s is %s', (url, name) => {
  expect(formatAddress(parseAddress(url))).toBe(name);
});

test.each([
  'Need help?',
  'Why? x=1',
  'C# in 100%25',
  'Order #12',
  'Men/Women/',
  'page.display',
  'Node.JS/Express',
])('the title %s stays whole', (title) =>
  expect(parseAddress(title)).toEqual({ host: '', path: title, route: '', parameters: [], isUrl: false }),
);

test('no text breaks URL cleaning', () => {
  expect(() => fuzzUrls(1500, 1)).not.toThrow();
});

test('wildcards match as a regular expression does', () => {
  const text = (letters: string) => fc.string({ unit: fc.constantFrom(...letters.split('')), maxLength: 7 });
  const agrees = (pattern: string, name: string) => {
    expect(wildcardTest(pattern)(name)).toBe(new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(name));
  };
  fc.assert(fc.property(text('ab*'), text('ab'), agrees), { seed: 1, numRuns: 3000 });
});

test('names sort by code point, not by UTF-16 unit', () => {
  expect(sortNames(['😀', 'ｚ', 'a', 'Z', 'a', 'ab'])).toEqual(['Z', 'a', 'ab', 'ｚ', '😀']);
});

test('a page is found as users type it', () => {
  const names = ['/Cart', '/cart', '/help', '/p/*', '/p/1', 'blog.example/news'];
  const typed = ['/cart', '/HELP', 'https://www.shop.example/help/?x=1', '/p/*', '/news', '/hel'];
  expect(typed.map((one) => findPage(names, one))).toEqual([1, 2, 2, 3, 5, -1]);
  expect([...pageMask(names, '/cart')]).toEqual([0, 1, 0, 0, 0, 0]);
  expect([...pageMask(names, '/CART')]).toEqual([1, 1, 0, 0, 0, 0]);
  expect([...pageMask(names, '/P/*')]).toEqual([0, 0, 0, 1, 1, 0]);
});

test('a star takes its folder in any letter case, though some pages have it as typed', () => {
  expect([...pageMask(['/Shoes/blue', '/hats/red', '/shoes/green'], '/Shoes/*')]).toEqual([1, 0, 1]);
});

test('the nearest pages are those a slip away, or that hold the text', () => {
  const names = ['/about', '/checkout/thanks.html', '/thanks', '/think'];
  expect(nearestPages(names, '/thank')).toEqual(['/thanks', '/think', '/checkout/thanks.html']);
  expect(nearestPages(names, 'zzzzzz')).toEqual([]);
});
