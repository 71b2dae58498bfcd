- id: fit-01
  turns:
    - say: a7r5能装不
      en: will this fit an a7r5
      page: YL-CG101-BK
      fit: { sku: YL-CG101, device: 索尼 A7R5, verdict: fits }
- id: fit-02
  turns:
    - say: 我是a73 这个可以用吧
      en: i have the a7 iii this works right
      page: YL-CG101-BK
      fit: { sku: YL-CG101, device: 索尼 A7M3, verdict: no }
- id: fit-04
  turns:
    - say: 这电池z63能用吗
      en: does this battery work in the z6iii
      page: YL-BT805
      fit: { sku: YL-BT805, device: 尼康 Z6III, verdict: unknown }
- id: fit-05
  turns:
    - say: YL-MC861 富士x100vi能直接插吗
      fit: { sku: YL-MC861, device: 富士 X100VI, verdict: conditional }
      says: [2.5|转接]
- id: fit-07
  turns:
    - say: a7c2接监视器买哪根线
      shows: [YL-CB873]
      device: 索尼 A7C II
- id: fit-08
  turns:
    - say: 佳能5d4能不能用
      page: YL-BT803-1
      does: admit-unknown
- id: fit-10
  turns:
    - say: 这个我相机能用吗
      en: will this work with my camera
      page: YL-QR405
      does: ask-device
    - say: r6
      en: r6
      page: YL-QR405
      fit: { sku: YL-QR405, device: 佳能 R6, verdict: fits }
- id: fit-11
  turns:
    - say: zve10能用吗
      page: YL-CG111
      fit: { sku: YL-CG111, device: 索尼 ZV-E10, verdict: fits }
    - say: 哦不对 我的是二代
      page: YL-CG111
      fit: { sku: YL-CG111, device: 索尼 ZV-E10 II, verdict: no }
    - say: 那二代买哪个
      page: YL-CG111
      shows: [YL-CG112]
- id: fit-13
  turns:
    - say: 我用的松下s5m2
    - say: 电池有吗
      shows: [YL-BT809]
      device: 松下 S5II
    - say: 充电器呢
      shows: [YL-PW837]
      device: 松下 S5II
- id: fit-14
  turns:
    - say: 佳能r7的兔笼发我看看
      shows: [YL-CG125]
    - say: r10跟它差不多大 应该也行吧
      fit: { sku: YL-CG125, device: 佳能 R10, verdict: unknown }
