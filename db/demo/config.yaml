# Daogou 的设置。每一项都可以不写，保存后立即生效。

shop:
  name: 岩鹭影具 # 虚构的演示店铺，请改成您的店名
  # origins: [https://shop.example.com] # 允许嵌入导购窗口的网站
# 模型的思考过程：show 可以展开查看，indicator 只显示“正在思考”，off 关闭
thinking: show

# 第一次启动会下载一个小模型，用来按意思查找。不需要的话，去掉下一行开头的“# ”。
# encoder: off

# 不写 models 时，会自动使用本机 Ollama 里能调用工具的模型；找不到就以基础模式回答。
# 要用在线模型，请去掉下面几行开头的“# ”，并在本文件夹的 .env 里写上 CLOUD_API_KEY=您的密钥。
# models:
#   cloud:
#     provider: openai-compatible
#     baseUrl: https://llm.example.com/v1
#     model: some-model
#     apiKeyEnv: CLOUD_API_KEY
