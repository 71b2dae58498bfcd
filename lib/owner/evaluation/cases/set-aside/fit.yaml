- id: fit-03
  turns:
    - say: r6二代装这个有影响吗
      page: YL-CG114
      fit: { sku: YL-CG114, device: 佳能 R6 II, verdict: conditional }
      says: [开关|拨动]
- id: fit-06
  turns:
    - say: fz100的电池a6400通用吗
      fit: { sku: YL-BT801, device: 索尼 A6400, verdict: no }
- id: fit-09
  turns:
    - say: 一代a7c的笼子二代能套上吗
      fit: { sku: YL-CG107, device: 索尼 A7C II, verdict: no }
- id: fit-12
  turns:
    - say: fx3兔笼
      en: fx3 cage
      shows: [YL-CG108]
      device: 索尼 FX3
    - say: 朋友的fx30也能装吗
      en: would it fit my friends fx30 too
      fit: { sku: YL-CG108, device: 索尼 FX30, verdict: fits }
- id: fit-15
  turns:
    - say: r50备用电池
      shows: [YL-BT804]
      device: 佳能 R50
    - say: 跟原装一样用吗 有没有啥问题
      says: [电量]
