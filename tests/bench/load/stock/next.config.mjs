// Next's gzip would make this route slower still.
export default { compress: false, experimental: { agentUpgrade: false } };
