- id: kits-01
  turns:
    - say: a7m4拍视频手持 给配一套 800以内
      en: build me a handheld video rig for the a7m4 under 800 yuan
      kit: { device: 索尼 A7M4, has: [[YL-CG], [YL-TH, YL-SH]] }
      budget: 800
- id: kits-02
  turns:
    - say: 刚入的zve10 想拍vlog 配件帮我搭一下 五百块
      kit: { device: 索尼 ZV-E10, has: [[YL-MC, YL-LT, YL-TP]] }
      budget: 500
- id: kits-04
  turns:
    - say: fx3想外接监视器 支架线什么的整套配齐
      kit: { device: 索尼 FX3, has: [[YL-MN], [YL-MM]] }
- id: kits-05
  turns:
    - say: 100块给a7s3配一套手持
      does: say-none
      says: [预算|100|至少|最少|最低]
- id: kits-07
  turns:
    - say: 帮我配一套手持的
      en: put together a handheld kit for me
      does: ask-device
    - say: a7c2
      en: a7c ii
      kit: { device: 索尼 A7C II, has: [[YL-CG106], [YL-TH, YL-SH]] }
- id: kits-08
  turns:
    - say: z6iii手持套装 1000左右封顶
      kit: { device: 尼康 Z6III, has: [[YL-CG119]] }
      budget: 1000
    - say: 压到500行不行
      kit: { device: 尼康 Z6III, has: [[YL-CG119]] }
      budget: 500
