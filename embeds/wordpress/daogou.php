<?php
/**
 * Plugin Name: Daogou 导购
 * Description: 在网站的每个页面显示导购。启用 WooCommerce 后，顾客还能在对话里把商品加入购物车。
 * Version: 1.0.0
 * Requires at least: 5.8
 * Requires PHP: 7.4
 * Update URI: false
 */

defined('ABSPATH') || exit;

add_action('wp_enqueue_scripts', 'daogou_enqueue');
add_action('wp_ajax_daogou_identity', 'daogou_send_identity');
add_action('wp_ajax_nopriv_daogou_identity', 'daogou_send_identity');
add_action('wc_ajax_daogou_add_to_cart', 'daogou_add_to_cart');
add_action('admin_init', function () {
    register_setting('daogou', 'daogou', ['sanitize_callback' => 'daogou_clean_settings']);
});
add_action('admin_menu', function () {
    add_options_page('Daogou 导购', 'Daogou 导购', 'manage_options', 'daogou', 'daogou_settings_page');
});
add_filter('plugin_action_links_' . plugin_basename(__FILE__), function ($links) {
    $url = esc_url(admin_url('options-general.php?page=daogou'));
    return array_merge(["<a href=\"$url\">设置</a>"], $links);
});
register_activation_hook(__FILE__, function () {
    register_uninstall_hook(__FILE__, 'daogou_uninstall');
});

/** The settings are one array, because wp-admin/options.php prints every option that is a string. */
function daogou_setting(string $name): string
{
    return get_option('daogou')[$name] ?? '';
}

/** The console adds this file to the zip that it serves. */
function daogou_default_address(): string
{
    $file = __DIR__ . '/daogou-address.php';
    return is_file($file) ? require $file : '';
}

function daogou_address(): string
{
    return daogou_setting('address') ?: daogou_default_address();
}

/** Pages may be cached, so they hold no identity: daogou.js asks for it. */
function daogou_enqueue(): void
{
    if (!daogou_address()) {
        return;
    }
    $page = [
        'widgetUrl' => daogou_address() . '/widget.js',
        'identityUrl' => admin_url('admin-ajax.php?action=daogou_identity', 'relative'),
        'signedIn' => is_user_logged_in() && daogou_setting('secret') !== '',
    ];
    if (class_exists('WooCommerce')) {
        $page['cartUrl'] = WC_AJAX::get_endpoint('daogou_add_to_cart');
        $page['checkoutUrl'] = wc_get_checkout_url();
        $page['sku'] = daogou_page_sku();
        $page['orderNo'] = daogou_received_order_number();
    }
    $script = 'daogou.js';
    wp_enqueue_script('daogou', plugins_url($script, __FILE__), [], filemtime(__DIR__ . "/$script"), true);
    wp_add_inline_script('daogou', 'window.DaogouWordPress = ' . wp_json_encode($page, JSON_HEX_TAG) . ';', 'before');
}

/** A parent of other products is not in Daogou's catalogue; Daogou matches its page by address. */
function daogou_page_sku(): ?string
{
    $product = is_product() ? wc_get_product(get_queried_object_id()) : null;
    if (!$product || $product instanceof WC_Product_Variable || $product->is_type('grouped')) {
        return null;
    }
    $sku = (string) $product->get_sku('edit');
    return $sku === '' ? (string) $product->get_id() : $sku;
}

function daogou_received_order_number(): ?string
{
    $order = is_order_received_page() ? wc_get_order(absint(get_query_var('order-received'))) : null;
    $key = wp_unslash($_GET['key'] ?? '');
    $valid = $order instanceof WC_Order && is_string($key) && $key !== '' && $order->key_is_valid($key);
    return $valid ? (string) $order->get_order_number() : null;
}

/** Answers only POST, which no cache keeps. It changes nothing and other sites cannot read it, so it needs no nonce. */
function daogou_send_identity(): void
{
    if ($_SERVER['REQUEST_METHOD'] !== 'POST') {
        wp_send_json_error(null, 405);
    }
    $secret = daogou_setting('secret');
    if (!is_user_logged_in() || $secret === '') {
        wp_send_json(['jwt' => null]);
    }
    $encode = fn(string $bytes) => rtrim(strtr(base64_encode($bytes), '+/', '-_'), '=');
    $claims = ['sub' => (string) get_current_user_id(), 'iat' => time(), 'exp' => time() + HOUR_IN_SECONDS];
    $body = $encode('{"alg":"HS256","typ":"JWT"}') . '.' . $encode(wp_json_encode($claims));
    wp_send_json(['jwt' => $body . '.' . $encode(hash_hmac('sha256', $body, $secret, true))]);
}

/** WooCommerce's own endpoint gives no reason for a refusal. Like it, this takes no nonce, which a cached page would outlive. */
function daogou_add_to_cart(): void
{
    $product = wc_get_product(absint($_POST['id'] ?? 0));
    $sku = sanitize_text_field(wp_unslash($_POST['sku'] ?? ''));
    if (!$product && $sku !== '') {
        $product = wc_get_product(wc_get_product_id_by_sku($sku));
    }
    $variation_id = $product && $product->is_type('variation') ? $product->get_id() : 0;
    $product_id = $product ? ($variation_id ? $product->get_parent_id() : $product->get_id()) : 0;
    if (!$product_id || get_post_status($product_id) !== 'publish') {
        wp_send_json(['error' => '店里暂时没有这件商品']);
    }
    $quantity = max(1, absint($_POST['quantity'] ?? 1));
    // WooCommerce would add one and call that a success.
    if ($quantity > 1 && $product->is_sold_individually()) {
        wp_send_json(['error' => '这件商品每单限购1件']);
    }

    // The reason arrives as a notice, which must not show again on the shopper's next page.
    $waiting = wc_get_notices();
    wc_clear_notices();
    $options = $variation_id ? $product->get_variation_attributes() : [];
    $added = apply_filters('woocommerce_add_to_cart_validation', true, $product_id, $quantity, $variation_id, $options)
        && WC()->cart->add_to_cart($product_id, $quantity, $variation_id, $options);
    $notice = current(wc_get_notices('error'))['notice'] ?? '';
    wc_set_notices($waiting);

    if ($added) {
        do_action('woocommerce_ajax_added_to_cart', $product_id);
        wp_send_json(['added' => true]);
    }
    $reason = wp_strip_all_tags(preg_replace('~<a\b[^>]*\bwc-forward\b.*?</a>~s', '', $notice));
    wp_send_json(['error' => html_entity_decode($reason, ENT_QUOTES, 'UTF-8') ?: '请到商品页选购']);
}

function daogou_clean_settings($input): array
{
    $field = fn(string $name) => is_string($input[$name] ?? null) ? trim($input[$name]) : '';
    $address = $field('address');
    if (preg_match('~^https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?(?=[/?#]|$)~iu', $address, $origin)) {
        $address = $origin[0];
    } elseif ($address !== '') {
        add_settings_error('daogou', 'address', '导购地址没有保存。请填写完整的网址，例如 https://daogou.example.com');
        $address = daogou_setting('address');
    }
    return [
        // The default is not stored, so that a newer zip can change it.
        'address' => $address === daogou_default_address() ? '' : $address,
        'secret' => $field('secret') ?: ($field('forget') ? '' : daogou_setting('secret')),
    ];
}

function daogou_settings_page(): void
{
    $has_secret = daogou_setting('secret') !== '';
    $site = preg_replace('~^(https?://[^/]+).*~', '$1', home_url());
    ?>
    <div class="wrap">
        <h1>Daogou 导购</h1>
        <form method="post" action="options.php">
            <?php settings_fields('daogou'); ?>
            <table class="form-table" role="presentation">
                <tr>
                    <th scope="row"><label for="daogou-address">导购地址</label></th>
                    <td>
                        <input id="daogou-address" name="daogou[address]" type="url" class="regular-text"
                            value="<?php echo esc_attr(daogou_address()); ?>" placeholder="https://daogou.example.com">
                        <p class="description">您的 Daogou 的网址。还需要在 Daogou 后台允许本站 <code><?php echo esc_html($site); ?></code> 使用导购。</p>
                    </td>
                </tr>
                <tr>
                    <th scope="row"><label for="daogou-secret">身份密钥</label></th>
                    <td>
                        <input id="daogou-secret" name="daogou[secret]" type="password" class="regular-text"
                            autocomplete="new-password" placeholder="<?php echo $has_secret ? '已保存，留空则不修改' : '选填'; ?>">
                        <?php if ($has_secret) : ?>
                            <label><input name="daogou[forget]" type="checkbox" value="1"> 清除密钥</label>
                        <?php endif; ?>
                        <p class="description">填写后，已登录的顾客不用报订单号就能查自己的订单。须与 Daogou 的 <code>DAOGOU_IDENTITY_SECRET</code> 一致，保存后不再显示。</p>
                    </td>
                </tr>
            </table>
            <?php submit_button('保存'); ?>
        </form>
        <p>如果网站用了缓存插件或 CDN，启用插件或修改设置后请清空一次缓存。</p>
    </div>
    <?php
}

function daogou_uninstall(): void
{
    delete_option('daogou');
    foreach (is_multisite() ? get_sites(['fields' => 'ids', 'number' => 0]) : [] as $site_id) {
        delete_blog_option($site_id, 'daogou');
    }
}
