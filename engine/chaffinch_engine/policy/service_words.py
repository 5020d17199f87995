"""Generic words that are added to an organisation's name without naming anyone else."""

from collections.abc import Iterable

from chaffinch_engine.policy.skeletons import make_skeleton

_MIN_COMPOUND_PART_LENGTH = 4  # shorter ASCII words also occur inside unrelated words
_MAX_WORD_LENGTH = 24

# Typical of phishing, and rare in the name of a dealer or an unrelated business.
_ACCOUNT_TEXT = """
account accounts alert alerts auth authentication billing confirm confirmation fraud helpdesk id
invoice invoices invoicing login logon noreply notice notices notification notifications notify
password payment payments recovery redelivery refund refunds renewal resolution secure security
signin support suspended tracking unlock update updates validation verification verified verify
konto sicherheit rechnung kundenservice kundendienst benachrichtigung compte securite facturation
remboursement cuenta seguridad soporte aviso alerta notificacion notificaciones facturacion conta
seguranca suporte fatura notificacao sicurezza avviso beveiliging klantenservice bezpieczenstwo
安全 账户 帐户 账号 帳戶 帳號 验证 驗證 通知 客服 アカウント セキュリティ お知らせ サポート
보안 계정
безопасность безопасности поддержка поддержки уведомление
"""
# Also used by resellers and by unrelated firms with the same name.
_SERVICE_TEXT = """
access admin administrator administration app assistance authority auto automated bank banking
benefits bonus business buyer card cards care case center centre claim claims client clients
cloud compliance contact courier credit customer customers customs delivery deliveries department
dept desk digital dispatch dispute disputes do doc docs document documents drive electronic esign
express file files gift global gov help important info information international internet intl
loyalty manager member members membership message messages mobile not no office official online
order orders package parcel parcels pay payroll plus points policy portal post postal premium prime
privacy program promo promotion protection receipt receipts reply review reward rewards safety
seller server service services share sharing shipment shipments shipping sign signature status
storage subscription subscriptions survey system systems tax team teams technical toll track
transfer trust urgent user voicemail wallet web webmail worldwide 365
award awards lottery sender surprise winner
kunden kundencenter kundenbetreuung paket zustellung sendung versand dienst abteilung zentrale
colis livraison suivi espace equipe assurance banque paiement cliente clientes servicio servicios
atencion envio envios entrega entregas paquete equipo banco atendimento servico servicos central
rastreamento cartao pontos servizio servizi clienti assistenza spedizione consegna banca pakket
bezorging kundeservice kundservice pakke przesylka paczka obsluga klienta musteri hizmetleri kargo
служба банк сервис доставка онлайн
中心 服务 服務 客户 客戶 官方 团队 團隊 系统 系統 管理员 管理 邮箱 邮件 会员 會員 银行
銀行 信用卡 快递 速递
速运 电子 发票 提醒 商城 支付 中国 台灣 香港 网上 在线 公告 账单 退款 重要 紧急 緊急
カード サービス センター センタ カスタマー 事務局 公式 お客様 お客さま 会員 情報 確認
配信 自動 メール
からの より の ご案内 案内 窓口 ダイレクト オンライン ストア ネット バンク バンキング ニュース 利用
照会 マイレージ ポイント プライム ペイ プラス 配送 配達 お届け チーム 運営 担当 メッセージ 市場 証券
クレジット メンバー デスク インフォメーション 고객 센터 알림 은행 카드 팀
"""
# An organisation's own additional domains and legal names have these.
_CORPORATE_TEXT = """
mail email mailer news newsletter communication communications marketing corp corporation company
group inc llc ltd limited plc ag gmbh sa nv bv co com net org www my the and of your
grupo groupe de del do da al la le der von
us usa uk eu ca au nz jp cn fr es it nl br mx ch at be in europe america canada australia japan
deutschland france espana italia brasil mexico india nederland schweiz
株式会社 株 有限公司 公司 集团 グループ ジャパン 日本
"""


class Vocabulary:
    """A set of word skeletons that also matches compounds, such as `securelogin`."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = frozenset(map(make_skeleton, words))

    def __contains__(self, skeleton: str) -> bool:
        return skeleton in self._words or self.is_compound(skeleton)

    def is_compound(self, skeleton: str) -> bool:
        """Return whether `skeleton` consists of one or more words that may be concatenated."""
        min_length = _MIN_COMPOUND_PART_LENGTH if skeleton.isascii() else 1
        boundaries = {0}
        for start in range(len(skeleton)):
            if start in boundaries:
                ends = range(start + min_length, min(start + _MAX_WORD_LENGTH, len(skeleton)) + 1)
                boundaries.update(end for end in ends if skeleton[start:end] in self._words)
        return bool(skeleton) and len(skeleton) in boundaries


ACCOUNT_WORDS = Vocabulary(_ACCOUNT_TEXT.split())
CORPORATE_WORDS = Vocabulary(_CORPORATE_TEXT.split())
SERVICE_WORDS = Vocabulary((_ACCOUNT_TEXT + _SERVICE_TEXT).split())
PRODUCT_WORDS = Vocabulary((_SERVICE_TEXT + _CORPORATE_TEXT).split())
GENERIC_WORDS = Vocabulary((_ACCOUNT_TEXT + _SERVICE_TEXT + _CORPORATE_TEXT).split())
