version: 1
apis: [{ knid: Bucket }]
