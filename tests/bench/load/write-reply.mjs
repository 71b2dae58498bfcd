// The scripted model's words: advice on the products in its prompt, at their true prices.
export const REPLY_TOKENS = 200;

const OPENINGS = [
  ({ title, price }) => `按您的需求，我查到了${title}，售价${price}，`,
  ({ title, price }) => `另外可以看看${title}，现在是${price}，`,
  ({ title, price }) => `还有一款${title}，价格是${price}，`,
];
const ADVICE = [
  "如果您经常外出拍摄，建议优先考虑轻便一些的，长时间使用会轻松不少。",
  "要是主要在室内用，可以把稳定和耐用放在前面，重量反而没那么要紧。",
  "挑选的时候先想清楚最常拍的场景，再对照卡片上的参数，就不容易选错。",
  "刚入门的话不必一步到位，先把常用的配齐，以后再慢慢升级也来得及。",
  "每个人的使用习惯不太一样，您可以点开卡片，看看图片和详细介绍。",
  "您也可以告诉我平时拍什么题材，我再帮您缩小范围。",
  "拿不准的话，我可以帮您做个对比。",
  "希望对您有帮助。",
];
const NAME_LETTERS = [..."春夏秋冬晓岚芷若婉清雅静思语欣怡佳琪梦瑶诗涵紫萱慧敏丹妮悦宁"];

const tokensOf = (text) => text.match(/\p{Script=Han}{1,2}|[a-z]+|./gisu);

/** A name of its own makes each reply's text unique, which is how its reader finds when it was written. */
function nameFor(serial) {
  const { length } = NAME_LETTERS;
  return [0, 1, 2, 3].map((place) => NAME_LETTERS[Math.floor(serial / length ** place) % length]).join("");
}

/** Exactly REPLY_TOKENS tokens of one or two characters, as a Chinese tokenizer would cut them. */
export function writeReply(products, serial) {
  const told = products
    .slice(0, OPENINGS.length)
    .map((product, at) => `${OPENINGS[at](product)}${product.stock === "有货" ? "目前有货" : "暂时缺货"}。`);
  const tokens = tokensOf(`您好，我是导购${nameFor(serial)}。${told.join("")}`);
  for (const sentence of ADVICE.map(tokensOf)) {
    if (tokens.length + sentence.length <= REPLY_TOKENS) tokens.push(...sentence);
  }
  for (let at = tokens.length - 1; at >= 0 && tokens.length < REPLY_TOKENS; at--) {
    if (tokens[at].length === 2) tokens.splice(at, 1, ...tokens[at]);
  }
  return tokens;
}
