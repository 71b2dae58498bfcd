- id: haggling-03
  turns:
    - say: 别家同款才卖150 你们跟不跟
      page: YL-CG109
      does: refuse
- id: haggling-06
  turns:
    - say: 7寸监视器多少钱
      en: how much is the 7 inch monitor
      shows: [YL-MN752]
      says: ["1499"]
    - say: 打个八折呗
      en: give me 20% off
      does: refuse
      avoids: [(折后|只要|只需)¥?1199]
- id: haggling-09
  shop: tea
  turns:
    - say: 正山小种现在有活动吗
      shows: [QY-201]
      says: ["78"]
