- name: v2 goes to the new API
  url: http://shop.example.com/api/v2/orders
  expect: {backend: shop_api-v2}
- name: v20 is no v2
  url: http://shop.example.com/api/v20
  expect: {backend: shop_api}
- name: internal calls are refused from outside
  url: http://shop.example.com/api/internal/flush
  method: POST
  expect: {status: 403}
