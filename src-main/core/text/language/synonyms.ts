import { type Keyword, termsOf } from './terms'

// Contracts say one thing in many ways. Each line holds words that name the same clause or act.
const GROUPS = `
  terminate cancel end withdraw rescind exit 终止 解除 取消
  notice notify notification warning advance beforehand 通知 告知
  agreement contract arrangement engagement 合同 协议 合约
  period term duration 期限 期间
  renew extend extension rollover 续约 续期 续签 延长
  begin start commence effective 开始 生效
  expire lapse 到期 届满
  pay payment payable due remit 支付 付款 缴纳
  price fee charge cost 价格 费用 价款
  invoice bill 发票 账单
  late overdue arrears 逾期 迟延
  deposit bond 押金 保证金
  refund repay reimburse 退还 返还
  liability liable responsible 责任 赔偿
  cap limit maximum exceed ceiling 上限 限额
  indemnify indemnity harmless compensate 补偿
  warranty warrant guarantee 保修 质保
  confidential confidentiality secret nondisclosure 保密
  assign transfer novate 转让
  sublet sublease 转租
  govern construe jurisdiction 管辖 适用
  dispute arbitration litigation mediation 争议 纠纷 仲裁
  breach default violate 违约 违反
  penalty fine damages 违约金 罚款
  amend modify vary 修改 变更
  deliver ship dispatch 交付 交货
  allow permit entitle 允许 有权
  forbid prohibit ban 禁止
  require need must 需要
  buyer purchaser 买方
  seller vendor supplier 卖方 供应商
  tenant lessee 承租人
  landlord lessor 出租人
  employee staff personnel worker 员工 雇员
  salary wage remuneration 工资 薪酬
  holiday vacation 休假 假期`

const keyOf = ({ words }: Keyword) => words.join(' ')
const isChinese = ({ text }: Keyword) => /\p{sc=Han}/u.test(text)

const SYNONYMS = new Map(
  GROUPS.trim()
    .split('\n')
    .map((group) =>
      group
        .trim()
        .split(' ')
        .map((text) => ({ text, ...termsOf(text) })),
    )
    .flatMap((group) =>
      group.map(
        (word) =>
          [
            keyOf(word),
            group.filter((other) => keyOf(other) !== keyOf(word) && isChinese(other) === isChinese(word)),
          ] as const,
      ),
    ),
)

/** Other words for the same thing, in the same language. */
export const synonymsOf = (keyword: Keyword): readonly Keyword[] => SYNONYMS.get(keyOf(keyword)) ?? []
