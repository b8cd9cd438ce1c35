// Filings print line items, while people ask for the measures made from them, or use the trade's short names.
// This maps the usual ones, as accounting textbooks define them, to the statements and rows that hold their inputs.

export const STATEMENTS = {
  income: {
    title:
      /statements? of (?:consolidated )?(?:income|operations|earnings|profit or loss)|income statements?|profit and loss|\bp&l\b|利润表|损益表/,
    searchText:
      'consolidated statements of income operations earnings net income per share basic diluted 利润表 营业收入 净利润',
  },
  balance: {
    title: /balance sheets?|statements? of financial (?:position|condition)|资产负债表/,
    searchText:
      'consolidated balance sheets financial position total assets total liabilities equity 资产负债表 资产总计',
  },
  cashFlow: {
    title: /statements? of (?:consolidated )?cash ?flows?|cash ?flows? statements?|现金流量表/,
    searchText: 'consolidated statements of cash flows operating activities investing activities 现金流量表 经营活动',
  },
}
export type Statement = keyof typeof STATEMENTS

/** The rows wanted from each statement. */
export type Inputs = Partial<Record<Statement, string>>

const REVENUE = 'total revenues net sales 营业收入'
const COST = 'cost of sales cost of revenue cost of goods sold 营业成本'
const OPERATING = 'operating income earnings from operations 营业利润'
const NET = 'net income net earnings 净利润'
const CURRENT = 'total current assets total current liabilities 流动资产 流动负债'
const ASSETS = 'total assets 资产总计'
const EQUITY = "total shareholders' stockholders' equity 所有者权益"
const DEBT = 'long-term debt short-term debt borrowings 借款'
const INVENTORY = 'inventories 存货'
const RECEIVABLE = 'accounts receivable 应收账款'
const PAYABLE = 'accounts payable 应付账款'
const PLANT = 'property plant and equipment net 固定资产'
const DEPRECIATION = 'depreciation and amortization 折旧'
const CAPEX = 'capital expenditures purchases of property and equipment 购建固定资产'
const OPERATING_CASH = 'net cash provided by operating activities 经营活动产生的现金流量净额'

const MEASURES: [RegExp, Inputs][] = [
  [/gross (?:margin|profit)|毛利/, { income: `gross profit ${REVENUE} ${COST}` }],
  [/operating (?:margin|income|profit)|\bebit\b|营业利润/, { income: `${OPERATING} ${REVENUE}` }],
  [/(?:net|profit) margin|净利率/, { income: `${NET} ${REVENUE}` }],
  [/\bebitda\b/, { income: OPERATING, cashFlow: DEPRECIATION }],
  [/\bcogs\b|cost of (?:goods|sales|revenue)|营业成本/, { income: COST }],
  [/total (?:net )?(?:revenue|sales)|(?:revenue|sales) growth|top ?line|营业收入|营收/, { income: REVENUE }],
  [/net (?:income|earnings|profit|loss)|bottom ?line|净利润/, { income: NET }],
  [/\beps\b|earnings per share|每股收益/, { income: 'earnings per share basic diluted 每股收益' }],
  [
    /effective tax rate|实际税率/,
    { income: 'income before income taxes income tax expense provision 所得税费用 利润总额' },
  ],
  [/interest coverage|times interest earned|利息保障/, { income: `${OPERATING} interest expense 利息费用` }],
  [
    /(?:current|quick|cash|acid.test) ratio|working capital|current (?:assets|liabilities)|流动比率|速动比率|营运资[金本]/,
    { balance: `${CURRENT} ${INVENTORY}` },
  ],
  [
    /total (?:assets|liabilities|debt|equity)|总资产|总负债/,
    { balance: `${ASSETS} total liabilities ${EQUITY} ${DEBT}` },
  ],
  [
    /debt.to.\w+|debt ratio|leverage ratio|gearing|capitali[sz]ation ratio|资产负债率/,
    { balance: `${DEBT} ${EQUITY} ${ASSETS}` },
  ],
  [/return on (?:\w+ )?assets?|\broa\b|资产回报率/, { income: NET, balance: ASSETS }],
  [/return on (?:\w+ )?equity|\broe\b|净资产收益率/, { income: NET, balance: EQUITY }],
  [
    /return on (?:\w+ )?capital|\bro[ci][ec]\b|invested capital|capital employed/,
    { income: OPERATING, balance: `${ASSETS} ${CURRENT} ${DEBT}` },
  ],
  [/assets? turnover|capital.intens|资产周转/, { income: REVENUE, balance: `${ASSETS} ${PLANT}` }],
  [/inventory turn|days (?:of )?inventory|\bdio\b|存货周转/, { income: COST, balance: INVENTORY }],
  [/receivables? turnover|days sales|\bdso\b|应收账款周转/, { income: REVENUE, balance: RECEIVABLE }],
  [/payables? turnover|days payable|\bdpo\b|应付账款周转/, { income: COST, balance: PAYABLE }],
  [
    /cash (?:conversion )?cycle|operating cycle/,
    { income: `${REVENUE} ${COST}`, balance: `${INVENTORY} ${RECEIVABLE} ${PAYABLE}` },
  ],
  [/\bpp&?n?e\b/, { balance: PLANT }],
  [/free cash ?flow|\bfcf\b|自由现金流/, { cashFlow: `${OPERATING_CASH} ${CAPEX}` }],
  [/\bcapex\b|capital (?:expenditure|spending)|资本支出/, { cashFlow: CAPEX }],
  [
    /operating cash ?flow|cash (?:flow )?from operations|(?:operating|investing|financing) activities|经营现金流/,
    { cashFlow: `${OPERATING_CASH} investing financing` },
  ],
  [/\bd&a\b/, { cashFlow: DEPRECIATION }],
  [/payout ratio|retention ratio|派息率/, { income: NET, cashFlow: 'dividends paid 分配股利' }],
]

/** The statements that a folded question names or implies, with the rows to look for in each. */
export function inputsFor(folded: string): Inputs {
  const inputs: Inputs = {}
  const statements = Object.keys(STATEMENTS) as Statement[]
  for (const statement of statements.filter((name) => STATEMENTS[name].title.test(folded))) inputs[statement] = ''
  for (const [, wanted] of MEASURES.filter(([pattern]) => pattern.test(folded))) {
    for (const statement of statements.filter((name) => wanted[name]))
      inputs[statement] = `${inputs[statement] ?? ''} ${wanted[statement]}`
  }
  return inputs
}
