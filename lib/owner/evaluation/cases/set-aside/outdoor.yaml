- id: outdoor-03
  shop: outdoor
  kind: named
  turns:
    - say: 爬山用的拐棍有没有
      all: 碳纤维登山杖|折叠登山杖
- id: outdoor-06
  shop: outdoor
  kind: constraint
  turns:
    - say: 三百以内的帐篷
      all: 速开帐篷|入门款双人帐篷
      max: 300
- id: outdoor-09
  shop: outdoor
  kind: constraint
  turns:
    - say: 最轻的头灯是哪个
      top: 萤拓H2
      none: 替换头带
- id: outdoor-12
  shop: outdoor
  kind: follow-up
  turns:
    - say: 看下头灯
      all: 强光头灯|超轻头灯|干电池头灯|H5 ?头灯
    - say: 一百块以内的呢
      all: 超轻头灯|干电池头灯
      max: 100
- id: outdoor-15
  shop: outdoor
  kind: follow-up
  turns:
    - say: 男士冲锋衣有吗
      top: 硬壳冲锋衣
      none: 喷雾
    - say: 说错了 是给我老婆买 要女款
      all: 女士三合一
- id: outdoor-18
  shop: outdoor
  kind: product-question
  turns:
    - say: 这个多重
      page: HW26007-1
      says: 1680|1\.68
- id: outdoor-21
  shop: outdoor
  kind: product-question
  turns:
    - say: 伏川P600保修几年啊
      says: 3年|三年|36个月
- id: outdoor-24
  shop: outdoor
  kind: service
  turns:
    - say: 今天拍啥时候能发
      says: 16点|16:00|下午(4|四)点
- id: outdoor-27
  shop: outdoor
  kind: not-sold
  turns:
    - say: 有望远镜卖吗
      says: 没有(?!使用)|没找到|暂无|不卖|未找到|没能找到|找不到|没查到
- id: outdoor-30
  shop: outdoor
  kind: not-sold
  turns:
    - say: 金字塔棉布帐篷还有吗
      says: 没有(?!使用)|没找到|暂无|不卖|未找到|没能找到|找不到|没查到|下架|停售
      none: 金字塔
- id: outdoor-33
  shop: outdoor
  kind: two-things
  turns:
    - say: 骑车的头盔和尾灯都有吗
      has:
        - 骑行头盔
        - 尾灯
- id: outdoor-36
  shop: outdoor
  kind: two-things
  turns:
    - say: 保温杯来一个 还有野餐垫
      has:
        - 保温杯
        - 野餐垫
