- id: outdoor-01
  shop: outdoor
  kind: named
  turns:
    - say: 有帐篷吗
      all: 双人帐篷|速开帐篷|单人帐篷|隧道帐篷|高山帐篷
- id: outdoor-02
  shop: outdoor
  kind: named
  turns:
    - say: 想买个睡袋 看看
      all: 鹅绒睡袋|棉睡袋|双人睡袋|迷你睡袋|儿童睡袋
- id: outdoor-04
  shop: outdoor
  kind: named
  turns:
    - say: 萤拓h8还有吗
      top: H8 ?强光
- id: outdoor-05
  shop: outdoor
  kind: named
  turns:
    - say: 来几根帐篷地钉
      top: 地钉
- id: outdoor-07
  shop: outdoor
  kind: constraint
  turns:
    - say: 两万毫安的充电宝有哪些
      all: 充电宝 ?20000毫安|移动电源 ?20000mAh
- id: outdoor-08
  shop: outdoor
  kind: constraint
  turns:
    - say: 登山包要60L以上的 60也行
      all: 重装登山包|70L登山包
- id: outdoor-10
  shop: outdoor
  kind: constraint
  turns:
    - say: 折叠椅 不要北屿的
      all: 羽坐|可躺折叠椅
      none: 北屿
- id: outdoor-11
  shop: outdoor
  kind: constraint
  turns:
    - say: 岚野的帐篷有两公斤以下的吗
      all: 超轻双人帐篷|孤峰1
- id: outdoor-13
  shop: outdoor
  kind: follow-up
  turns:
    - say: 睡袋有啥推荐
      all: 鹅绒睡袋|棉睡袋|双人睡袋|迷你睡袋|儿童睡袋
    - say: 要羽绒的
      all: 鹅绒睡袋
    - say: 这个能干洗不
      says: (不可以?|不能|不要|不建议|不支持|勿)干洗
- id: outdoor-14
  shop: outdoor
  kind: follow-up
  turns:
    - say: 充电宝
      all: 自带线|移动电源|太阳能充电宝|无线充电宝
    - say: 有没有便宜点的 80以下
      all: 口袋mini
      max: 80
    - say: 多重啊
      says: "178"
- id: outdoor-16
  shop: outdoor
  kind: follow-up
  turns:
    - say: 卡式炉有么
      top: 炊山
    - say: 火力多少瓦
      says: 3500|3\.5 ?(kW|千瓦)
    - say: 再看看露营灯吧
      top: 满月|马灯|营地灯
      none: 炊山
- id: outdoor-17
  shop: outdoor
  kind: follow-up
  turns:
    - say: 想要个露营坐的椅子
      all: 折叠椅
    - say: 哪个承重最大
      says: 150|300斤
- id: outdoor-19
  shop: outdoor
  kind: product-question
  turns:
    - say: 能带上飞机不
      page: HW26371-1
      says: 74 ?Wh|随身
- id: outdoor-20
  shop: outdoor
  kind: product-question
  turns:
    - say: 买这个送啥东西
      page: HW26294-1
      says: 三脚架
- id: outdoor-22
  shop: outdoor
  kind: product-question
  turns:
    - say: 我脚比较宽 码数要不要拍大
      page: HW26504-2
      says: 大一码|大1码|偏窄
- id: outdoor-23
  shop: outdoor
  kind: service
  turns:
    - say: 满多少包邮呀
      says: "88"
- id: outdoor-25
  shop: outdoor
  kind: service
  turns:
    - say: 鞋子买回去不合脚能换码吗
      says: 15天|十五天
- id: outdoor-26
  shop: outdoor
  kind: service
  turns:
    - say: 公司买 能开专票不
      says: 1000|一千
- id: outdoor-28
  shop: outdoor
  kind: not-sold
  turns:
    - say: 你家有鱼竿没
      says: 没有(?!使用)|没找到|暂无|不卖|未找到|没能找到|找不到|没查到
- id: outdoor-29
  shop: outdoor
  kind: not-sold
  turns:
    - say: 想买一对对讲机
      says: 没有(?!使用)|没找到|暂无|不卖|未找到|没能找到|找不到|没查到
- id: outdoor-31
  shop: outdoor
  kind: not-sold
  turns:
    - say: 吊床有不
      says: 没有(?!使用)|没找到|暂无|不卖|未找到|没能找到|找不到|没查到
- id: outdoor-32
  shop: outdoor
  kind: two-things
  turns:
    - say: 要一个帐篷再要个睡袋
      has:
        - 双人帐篷|速开帐篷|单人帐篷|隧道帐篷|高山帐篷
        - 鹅绒睡袋|棉睡袋|双人睡袋|迷你睡袋|儿童睡袋
- id: outdoor-34
  shop: outdoor
  kind: two-things
  turns:
    - say: 云脊2和孤峰1有啥区别
      has:
        - 云脊2 ?超轻
        - 孤峰1
- id: outdoor-35
  shop: outdoor
  kind: two-things
  turns:
    - say: 萤拓H8跟H2哪个好 对比下
      has:
        - H8 ?强光
        - 萤拓H2
