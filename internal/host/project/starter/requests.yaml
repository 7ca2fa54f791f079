# haplab route follows these through the rendered configuration, and fails if an expect does not hold.
- name: the shop is served
  url: http://shop.example.com/cart
  expect: {backend: shop_web}
- name: another host is not found
  url: http://other.example.com/
  expect: {status: 404}
