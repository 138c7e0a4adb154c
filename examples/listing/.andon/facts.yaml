page_size: { value: 2, source: the shop's front page has two tiles }
